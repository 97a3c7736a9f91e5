import { shorten } from "@/catalog/safe-text";
import type { CaseCheck } from "@/core/eval-case";
import { canonicalJson } from "../../scoring/case-hash";
import type { Observation } from "../agents/agent";
import { callsThat, firstMention } from "./calls";
import { findJson, isFilled, valueAt } from "./json-answer";

export interface Finding {
  passed: boolean;
  detail: string | null;
}

type Seen = Pick<Observation, "output" | "calls" | "outOfTurns">;
type PlainCheck = Exclude<CaseCheck, { type: "rubric" }>;

const PASSED: Finding = { passed: true, detail: null };
const failed = (detail: string): Finding => ({ passed: false, detail });

export const NO_ANSWER = failed("It ran out of turns before it answered");

const folded = (text: string) => text.normalize("NFC").replace(/\r\n?/g, "\n").toLowerCase();

export function applyCheck(check: PlainCheck, seen: Seen, workspace: string): Finding {
  switch (check.type) {
    case "script_called": {
      const calls = callsThat("run", check.path, seen.calls, workspace);
      if (calls.length === 0) return failed("It was not called");
      if (calls.some(({ outcome }) => outcome === "done")) return PASSED;
      const ran = calls.some(({ outcome }) => outcome === "failed");
      return {
        passed: true,
        detail: ran ? "It was called, and failed" : "The agent tried to call it, and the run refused",
      };
    }
    case "file_read": {
      const calls = callsThat("read", check.path, seen.calls, workspace);
      if (calls.some(({ outcome }) => outcome === "done")) return PASSED;
      if (calls.some(({ outcome, command }) => command && outcome === "refused"))
        return { passed: true, detail: "The agent tried to read it with a command, and the run refused" };
      return failed(calls.length > 0 ? "Reading it failed" : "It was not read");
    }
    case "call_order": {
      const [first, second] = [check.first, check.second].map((name) =>
        firstMention(name, seen.calls, workspace),
      );
      if (!first || !second) return failed(`No call matches "${first ? check.second : check.first}"`);
      return (first[0] - second[0] || first[1] - second[1]) < 0
        ? PASSED
        : failed(`"${check.first}" did not come first`);
    }
    default:
      // With no answer, "lacks" would pass for nothing.
      return seen.outOfTurns && !seen.output ? NO_ANSWER : checkAnswer(check, seen.output);
  }
}

function checkAnswer(
  check: Extract<PlainCheck, { type: `output_${string}` | "json_field" }>,
  output: string,
): Finding {
  if (check.type !== "json_field") {
    const holds = folded(output).includes(folded(check.text));
    if (holds === (check.type === "output_contains")) return PASSED;
    return failed(holds ? "Found in the answer" : "Not found in the answer");
  }
  const json = findJson(output);
  if (!json) return failed("The answer holds no JSON");
  const value = valueAt(json, check.field);
  if (value === undefined) return failed("The field is missing");
  const text = canonicalJson(value);
  const isRight = check.equals === undefined ? isFilled(value) : text === canonicalJson(check.equals);
  return isRight ? PASSED : failed(`It is ${shorten(text, 200)}`);
}
