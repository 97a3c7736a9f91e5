import { printable } from "@/catalog/safe-text";
import type { Verdict } from "../runner/gate";
import { HEADLINES, overview, reasonsOf, type Section, sectionsOf } from "./sections";

/** GitHub links addresses, @names and #numbers even when they are escaped, but not within code. */
const LINKED = /(?<=^|\s)(?=\S*(?:[@#]|:\/\/|www\.|GH-\d))\S+/gi;

const asCode = (text: string) => `\`${text.replaceAll("`", "'")}\``;
const escaped = (text: string) => text.replace(/[\\`*_[\]<>&~$!]|:(?=\w)/g, "\\$&");

function asText(text: string): string {
  const plain = printable(text);
  const links = plain.match(LINKED) ?? [];
  return plain
    .split(LINKED)
    .map((part, index) => escaped(part) + (links[index] ? asCode(links[index]) : ""))
    .join("");
}

/** The gate's sentences have skill names between backticks. */
const asSentence = (reason: string) =>
  reason
    .split("`")
    .map((part, index) => (index % 2 === 1 && part ? asCode(printable(part)) : asText(part)))
    .join("");

/** A table is split at its pipes before anything else is read, and a backslash before one would undo its escape. */
const asCell = (text: string) => asText(text.replace(/\\(?=\|)/g, "\\ ")).replaceAll("|", "\\|");

function table({ title, head, rows }: Section): string {
  const line = (cells: string[]) => `| ${cells.join(" | ")} |`;
  return [
    `### ${title}`,
    "",
    line(head),
    line(head.map(() => "---")),
    ...rows.map((row) => line(row.map(asCell))),
  ].join("\n");
}

/** For a job's summary or a pull request's comment. */
export function markdownReport(verdict: Verdict): string {
  const [{ status }, reasons] = [verdict.gate, reasonsOf(verdict)];
  const blocks = [
    `## Skill evals: ${HEADLINES[status].toLowerCase()}`,
    reasons.map((reason) => `- ${asSentence(reason)}.`).join("\n"),
    asText(overview(verdict)),
    ...sectionsOf(verdict).map(table),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
