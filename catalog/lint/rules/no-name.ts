import { skillRule } from "../rule";
import { declared, isForClaudeCode } from "../skill-facts";

export const noName = skillRule({
  id: "no-name",
  severity: "error",
  fix: "Add a name: line that equals the folder's name.",
  *check(skill, config) {
    if (skill.frontMatter.state !== "read" || declared(skill, "name")) return;
    if (isForClaudeCode(skill, config))
      yield {
        severity: "info",
        message: "There is no name. Claude Code uses the folder's; other agents need one.",
      };
    else yield { message: "The front matter has no name." };
  },
});
