import { type Answer, backoffMs, bodyOf, describeAnswer, isTemporary, retryAfterMs } from "./answer";
import type { Endpoint } from "./endpoint";
import type { Ledger } from "./ledger";
import { post } from "./post";
import type { RatingLink, TaskReference } from "./types";

/** Short, because one of the host's users is waiting for the page that shows the link. */
const TIMEOUT_MS = 5_000;
const ATTEMPTS = 3;

export async function requestLink(
  endpoint: Endpoint | string,
  ledger: Ledger,
  { taskId, sessionId }: TaskReference,
): Promise<RatingLink | undefined> {
  if (typeof endpoint === "string") return void ledger.report("invalid", endpoint);

  const answer = await ask(endpoint, JSON.stringify({ task_id: taskId, session_id: sessionId }));
  const { url, expires_at } = bodyOf<{ url: string; expires_at: string }>(answer);
  if (answer.status === 200 && typeof url === "string" && typeof expires_at === "string") {
    return { url, expiresAt: expires_at };
  }
  ledger.report(isTemporary(answer) ? "unavailable" : "refused", describeAnswer(answer, endpoint.url));
  return undefined;
}

async function ask(endpoint: Endpoint, body: string): Promise<Answer> {
  const deadline = performance.now() + TIMEOUT_MS;
  let timer: NodeJS.Timeout | undefined;
  // This timer is also what keeps the process alive for the answer.
  const tooLate = new Promise<Answer>((resolve) => {
    timer = setTimeout(() => resolve({ status: 0, text: "timed out" }), TIMEOUT_MS);
  });
  try {
    for (let attempt = 1; ; attempt++) {
      const answer = await Promise.race([post(endpoint, "/api/v1/rating-links", body), tooLate]);
      const wait = Math.max(backoffMs(attempt), retryAfterMs(answer));
      if (!isTemporary(answer) || attempt === ATTEMPTS || performance.now() + wait >= deadline) return answer;
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  } finally {
    clearTimeout(timer);
  }
}
