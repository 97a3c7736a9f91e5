import { counted } from "@/core/wording";
import { LISTING_CUT, listedText } from "../../agents";
import { skillRule } from "../rule";
import { declared, isForClaudeCode, lineOf } from "../skill-facts";

const LONGEST = 1_024;

export const descriptionTooLong = skillRule({
  id: "description-too-long",
  severity: "error",
  fix: "Shorten the description, and move the detail into the body.",
  *check(skill, config) {
    const line = lineOf(skill, "description");
    if (!declared(skill, "description")) return;
    if (isForClaudeCode(skill, config)) {
      const { length } = listedText(skill.record);
      if (length > LISTING_CUT)
        yield {
          line,
          severity: "warning",
          message: `The description${skill.record.when_to_use ? " with when_to_use" : ""} has ${counted(length, "character")}; Claude Code lists the first 1,536.`,
        };
      return;
    }
    const { length } = [...(skill.record.description ?? "")];
    if (length > LONGEST)
      yield {
        line,
        message: `The description has ${counted(length, "character")}; the format allows 1,024.`,
      };
  },
});
