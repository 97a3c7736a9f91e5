import { maskSecrets } from "@/core/secrets";

const EXCERPT_LENGTH = 600;

/** A closed list, so that naming a cause can reveal nothing of the user's code or data. */
const COMMON_CAUSES = new RegExp(
  [
    "(?:ModuleNotFound|Import|FileNotFound|Permission|Syntax|Indentation|Type|Value|Key|Index|Attribute|Name|Reference|Range|Runtime|Assertion|Timeout|Connection|JSONDecode|Unicode(?:De|En)code|ZeroDivision|Memory|OS|HTTP|CalledProcess)Error",
    "E(?:NOENT|ACCES|PERM|NOSPC|CONNREFUSED|CONNRESET|TIMEDOUT|NOTFOUND|ADDRINUSE)",
    "[Cc]ommand not found|No such file(?: or directory)?|Permission denied|Cannot find (?:module|package)",
    "Connection refused|Segmentation fault|bad interpreter|syntax error|timed out",
  ]
    .map((causes) => `\\b(?:${causes})\\b`)
    .join("|"),
  "g",
);

/** A program's output may hold anything, so it is quoted only where prompts may be sent too. */
export function failureMessage(headline: string, output: string, quote: boolean): string {
  // Programs say what went wrong last.
  const ending = output.slice(-8 * EXCERPT_LENGTH).trim();
  const cause = ending.match(COMMON_CAUSES)?.at(-1);
  const summary = cause ? `${headline}: ${cause}` : headline;
  return quote && ending ? `${summary}\n${maskSecrets(ending).slice(-EXCERPT_LENGTH)}` : summary;
}
