import { digest } from "@/core/digest";
import type { FailureFact } from "@/core/task-facts";

const COMPARED_LENGTH = 400;

/** What differs between two occurrences of one fault. A status code is part of the fault. */
const INCIDENTALS = [
  /(?<![\w.~-])(?:[A-Za-z]:)?[\w.~-]*(?:[\\/][\w.@~+-]+){2,}/g,
  /\b(?=[\da-f-]*\d)[\da-f][\da-f-]{7,}\b/gi,
  /(?<!(?:http|status|code|errno|error)[ :=]{0,3}\d*)\d+(?:[.,:]\d+)*/gi,
];

/** Failures with one cause get one id, though their messages differ in paths, ids and numbers. */
export function failureCause(
  failure: Pick<FailureFact, "skill" | "kind" | "path" | "exitCode">,
  message = "",
): string {
  const pattern = INCIDENTALS.reduce(
    (text, incidental) => text.replace(incidental, "#"),
    message.slice(0, COMPARED_LENGTH),
  );
  const { skill, kind, path, exitCode } = failure;
  return digest(JSON.stringify([skill, kind, path, exitCode, pattern.replace(/\s+/g, " ").trim()]), 16);
}
