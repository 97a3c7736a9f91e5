import { asText, attempt, fieldsOf } from "./host-values";

/** Status 0 means that no answer came, and `text` is then the cause. */
export interface Answer {
  status: number;
  text: string;
  retryAfter?: string | null;
}

const FIRST_BACKOFF_MS = 250;
const LONGEST_BACKOFF_MS = 30_000;
const LONGEST_RETRY_AFTER_MS = 300_000;

export const bodyOf = <Body extends object>({ text }: Answer): Partial<Body> =>
  fieldsOf<Body>(attempt(() => JSON.parse(text)));

export const isTemporary = ({ status }: Answer): boolean => [0, 408, 429].includes(status) || status >= 500;

/** Jittered, so that hosts which lost the server together do not all return together. */
export const backoffMs = (failures: number): number =>
  Math.min(LONGEST_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** (failures - 1)) * (0.5 + Math.random() / 2);

/** Retry-After is seconds or a date. */
export function retryAfterMs({ retryAfter }: Answer): number {
  if (!retryAfter) return 0;
  const wait = /^[\d.]+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now();
  return wait > 0 ? Math.min(wait, LONGEST_RETRY_AFTER_MS) : 0;
}

export function describeAnswer(answer: Answer, url: string): string {
  if (answer.status === 0) return `Cannot reach Skillwatch at ${url} (${answer.text}).`;
  const message = asText(bodyOf<{ error: { message?: string } }>(answer).error?.message);
  if (message) return `${url} answered ${answer.status}: ${message}`;
  return `${url} answered ${answer.status}, and not as Skillwatch does.`;
}
