import { counted } from "@/core/wording";
import { skillRule } from "../rule";

export const tooManyLines = skillRule({
  id: "too-many-lines",
  severity: "warning",
  fix: "Keep the steps in SKILL.md, and move reference material into files that it links to.",
  alsoCommands: true,
  *check({ record }, { thresholds }) {
    const lines = record.text.trimEnd().split("\n").length;
    if (lines > thresholds.lines)
      yield {
        line: thresholds.lines + 1,
        message: `The file has ${counted(lines, "line")}; the limit is ${thresholds.lines}.`,
      };
  },
});
