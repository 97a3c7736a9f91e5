import { skillRule } from "../rule";
import { declared, isForClaudeCode, lineOf } from "../skill-facts";

export const noDescription = skillRule({
  id: "no-description",
  severity: "error",
  fix: "Add a description: as plain text that says what the skill does and when to use it.",
  *check(skill, config) {
    if (skill.frontMatter.state !== "read" || declared(skill, "description")) return;
    const line = lineOf(skill, "description");
    const { value } = skill.frontMatter.fields.get("description") ?? {};
    if (value && typeof value !== "string")
      yield { line, message: "YAML reads the description as a list or map, not as text." };
    else if (isForClaudeCode(skill, config))
      yield {
        line,
        severity: "warning",
        message: "There is no description, so Claude Code lists the body's opening.",
      };
    else yield { line, message: "The front matter has no description." };
  },
});
