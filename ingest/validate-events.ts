import type { Rejection } from "@/core/api/ingest";
import { formatTime } from "@/core/days";
import { describeIssues } from "@/core/describe-issues";
import { EVENT_TYPES, eventSchema, type SkillEvent } from "@/core/events";
import { LIMITS } from "@/core/limits";
import { UnreadableLine } from "./read-event-body";

const LIST_FIELDS = ["skills", "kept", "expected_skills"];

/** One bad event spares the others. */
export function validateEvents(candidates: readonly unknown[], now: number) {
  const events: SkillEvent[] = [];
  const rejected: Rejection[] = [];
  for (const [index, candidate] of candidates.entries()) {
    const result = validateEvent(candidate, now);
    if (typeof result !== "string") events.push(result);
    else rejected.push({ index, message: `Event ${index}${typeLabel(candidate)}: ${result}.` });
  }
  return { events, rejected };
}

/** The event, or what is wrong with it. */
function validateEvent(candidate: unknown, now: number): SkillEvent | string {
  if (candidate instanceof UnreadableLine) return `line ${candidate.line} is not a valid JSON object`;
  if (!isObject(candidate)) return 'must be a JSON object with a "type"';

  const fields = withoutBlanks(candidate);
  for (const name of LIST_FIELDS) {
    const list = fields[name];
    // One entry past the limit earns the same rejection as a million, and sooner.
    if (Array.isArray(list)) {
      fields[name] = list
        .slice(0, LIMITS.skillsPerList + 1)
        .map((item) => (isObject(item) ? withoutBlanks(item) : item));
    }
  }

  const parsed = eventSchema.safeParse(fields);
  if (!parsed.success) return describeIssues(parsed.error.issues);
  const { time = now } = parsed.data;
  if (time > now + LIMITS.futureMs) {
    return `"time" is more than a day in the future (it is ${formatTime(now)} here): check the sender's clock, and send seconds or milliseconds`;
  }
  if (time < LIMITS.earliestTime)
    return '"time" is before the year 2000: send the real time, or leave it out';
  return parsed.data;
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Most languages write an unset field as null or "", which means the same as leaving it out. */
function withoutBlanks(fields: Record<string, unknown>): Record<string, unknown> {
  const filled: Record<string, unknown> = {};
  for (const name in fields) {
    const value = fields[name];
    if (value !== null && value !== "" && name !== "__proto__") filled[name] = value;
  }
  return filled;
}

function typeLabel(candidate: unknown): string {
  const type = isObject(candidate) && EVENT_TYPES.find((known) => known === candidate.type);
  return type ? ` (${type})` : "";
}
