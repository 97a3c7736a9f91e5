import { printable } from "@/catalog/safe-text";
import type { Verdict } from "../runner/gate";
import { HEADLINES, overview, reasonsOf, type Section, sectionsOf } from "./sections";

/** Chinese, Japanese and Korean characters, and emoji, take two columns. */
const WIDE =
  /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60\p{sc=Han}\p{Emoji_Presentation}]/gu;

const columnsOf = (text: string) => [...text.replace(/\p{M}/gu, "").replace(WIDE, "  ")].length;
const padded = (text: string, width: number) => text + " ".repeat(width - columnsOf(text));

function table({ title, head, rows }: Section): string {
  const lines = [head, ...rows].map((row) => row.map(printable));
  const widths = head.map((_, column) => Math.max(...lines.map((line) => columnsOf(line[column] ?? ""))));
  // GitHub Actions obeys a line that begins with "::".
  const text = lines.map((line) =>
    `  ${line.map((cell, column) => padded(cell, widths[column] ?? 0)).join("  ")}`.trimEnd(),
  );
  return [title, ...text.map((line) => line.replace(/^(\s*):(?=:)/, "$1: "))].join("\n");
}

/** The verdict comes last, where the eye lands. */
export function terminalReport(verdict: Verdict): string {
  const [{ status }, reasons] = [verdict.gate, reasonsOf(verdict)];
  const ending = [
    `${HEADLINES[status]}${reasons.length > 0 ? ":" : "."}`,
    ...reasons.map((reason) => `  - ${printable(reason)}.`),
  ];
  return [...sectionsOf(verdict).map(table), printable(overview(verdict)), ending.join("\n")].join("\n\n");
}
