import type { IncomingMessage } from "node:http";
import { type RatingForm, ratingForm } from "@/core/api/rating-links";
import { LIMITS } from "@/core/limits";
import type { Store } from "@/db/store";
import { readText } from "../read-body";
import { toRefusal } from "../respond";
import type { Reply } from "../route";
import { NOTICES, retryPage, thanksPage } from "./pages";
import { recordRating } from "./record-rating";
import type { RatedTask } from "./token";

/** Every outcome is a page: whoever posts here is a person in a browser. */
export async function submitRating(
  store: Store,
  task: RatedTask,
  request: IncomingMessage,
  now: number,
): Promise<Reply> {
  let typed: Partial<RatingForm> = {};
  try {
    const fields = new URLSearchParams(await readText(request, LIMITS.commandBodyBytes));
    // Browsers send each line break as CRLF, yet count it as one character.
    const comment = fields.get("comment")?.replaceAll("\r\n", "\n").trim() || undefined;
    const { data: form } = ratingForm.safeParse({ rating: fields.get("rating"), comment });
    if (!form) return retryPage(400, "Choose good or bad first.", { comment });
    typed = form;
    const result = await recordRating(store, task, form, now);
    return result === "recorded" ? thanksPage(form) : NOTICES[result];
  } catch (error) {
    const { status } = toRefusal(error);
    const cause = { 400: "It could not be read.", 413: "The comment is too long." }[status];
    return retryPage(status, `Your answer was not saved. ${cause ?? "Send it again in a moment."}`, typed);
  }
}
