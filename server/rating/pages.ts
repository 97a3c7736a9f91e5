import { createHash } from "node:crypto";
import type { RatingForm } from "@/core/api/rating-links";
import { LIMITS } from "@/core/limits";
import { Reply } from "../route";
import { STYLE } from "./style";
import { LINK_DAYS } from "./token";

const HEADERS = {
  "content-security-policy": [
    "default-src 'none'",
    `style-src 'sha256-${createHash("sha256").update(STYLE).digest("base64")}'`,
    // For the empty icon, which keeps browsers from asking for one.
    "img-src data:",
    "form-action 'self'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ].join("; "),
  // The address is the secret. With no-referrer the form would post "Origin: null", which is refused.
  "referrer-policy": "same-origin",
  "x-robots-tag": "noindex",
};

const QUESTION = "Did the result do the job?";

const asHtml = (text: string) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

const page = (status: number, title: string, content: string): Reply =>
  new Reply(
    status,
    "text/html; charset=utf-8",
    `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
</head>
<body>
<main>
<h1>${title}</h1>
${content}
</main>
</body>
</html>
`,
    HEADERS,
  );

function form({ rating, comment = "" }: Partial<RatingForm>): string {
  const choice = (value: RatingForm["rating"], label: string) =>
    `<label class="choice ${value}"><input type="radio" name="rating" value="${value}" required${value === rating ? " checked" : ""}>${label}</label>`;
  return `<form method="post">
<div class="choices" role="radiogroup" aria-label="${QUESTION}">
${choice("good", "Yes, good")}
${choice("bad", "No, bad")}
</div>
<div class="comment">
<label for="comment">Comment <small>(optional)</small></label>
<textarea id="comment" name="comment" rows="4" dir="auto" maxlength="${LIMITS.commentLength}">${asHtml(comment)}</textarea>
</div>
<button>Send</button>
<small>This sends your rating and comment to the team that runs the assistant. They are filed with its record of this task, which can include who asked, the request and the answer.</small>
</form>`;
}

export const questionPage = (): Reply => page(200, QUESTION, form({}));

/** The form again, so that what was typed is not lost. */
export const retryPage = (status: number, fault: string, typed: Partial<RatingForm>): Reply =>
  page(status, QUESTION, `<p class="fault" role="alert">${asHtml(fault)}</p>\n${form(typed)}`);

export const thanksPage = (answer: RatingForm): Reply =>
  page(
    200,
    "Thank you",
    `<p>You rated the result <strong>${answer.rating}</strong>. You can close this page.</p>
${answer.comment ? `<blockquote dir="auto">${asHtml(answer.comment)}</blockquote>` : ""}
<details><summary>Change your answer</summary>
${form(answer)}
</details>`,
  );

export const NOTICES = {
  invalid: page(
    404,
    "This link doesn’t work",
    "<p>It may have been cut short when it was copied. Open it again from where you got it. Nothing was recorded.</p>",
  ),
  expired: page(
    410,
    "This link has expired",
    `<p>A rating link works for ${LINK_DAYS} days. Nothing new was recorded, and any earlier answer stands.</p>`,
  ),
  too_many: page(
    429,
    "This answer can’t be changed again",
    "<p>It has been changed as often as a link allows. The last one that was sent stands.</p>",
  ),
};
