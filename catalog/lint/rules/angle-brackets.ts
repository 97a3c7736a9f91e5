import { skillRule } from "../rule";
import { declared, isForClaudeCode, lineOf } from "../skill-facts";

export const angleBrackets = skillRule({
  id: "angle-brackets",
  severity: "info",
  fix: "Write the description without < and >.",
  *check(skill, config) {
    if (!["auto", "claude-api"].includes(config.agent) || isForClaudeCode(skill, config)) return;
    if (!declared(skill, "description") || !/[<>]/.test(skill.record.description ?? "")) return;
    yield {
      line: lineOf(skill, "description"),
      severity: config.agent === "claude-api" ? "error" : "info",
      message: "The description holds < or >, which Anthropic's packager refuses.",
    };
  },
});
