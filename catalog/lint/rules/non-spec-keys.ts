import { quote } from "../../safe-text";
import { skillRule } from "../rule";
import { isForClaudeCode, lineOf, someOf } from "../skill-facts";

const SPEC_KEYS = "name description license compatibility metadata allowed-tools".split(" ");
const CLAUDE_CODE_KEYS = `when_to_use argument-hint arguments disable-model-invocation user-invocable
  disallowed-tools model effort context agent background hooks paths shell`.split(/\s+/);

const letters = (key: string) => key.replace(/[-_ ]/g, "").replace("invokable", "invocable");

export const nonSpecKeys = skillRule({
  id: "non-spec-keys",
  severity: "info",
  fix: "Check the spelling, and move keys of your own under metadata:.",
  *check(skill, config) {
    const known = isForClaudeCode(skill, config) ? [...SPEC_KEYS, ...CLAUDE_CODE_KEYS] : SPEC_KEYS;
    const unknown = [...skill.frontMatter.fields.keys()].filter((key) => !known.includes(key));
    const meant = (key: string) =>
      [...SPEC_KEYS, ...CLAUDE_CODE_KEYS].find((it) => it !== key && letters(it) === letters(key));
    for (const key of unknown.filter(meant))
      yield {
        line: lineOf(skill, key),
        severity: config.agent === "claude-api" ? "error" : "warning",
        message: `Agents ignore ${quote(key)}.`,
        fix: `Write it as ${meant(key)}.`,
      };
    const others = unknown.filter((key) => !meant(key));
    if (others[0] === undefined) return;
    yield {
      line: lineOf(skill, others[0]),
      severity: config.agent === "claude-api" ? "error" : "info",
      message: `Keys that are not part of the format: ${someOf(others.map((key) => quote(key)))}.`,
    };
  },
});
