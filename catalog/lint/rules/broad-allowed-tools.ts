import { quote } from "../../safe-text";
import { skillRule } from "../rule";
import { lineOf, someOf } from "../skill-facts";

/** The whole shell, or a program whose job is to run any other. */
const ANY_COMMAND =
  /^(?:\*|(?:Bash|PowerShell|Shell)(?:\((?:(?:sudo|(?:ba|z)?sh|eval|env|xargs|python3?|node|npx|rm)(?: -\w+)?)?[: ]?\*\))?)$/i;

export const broadAllowedTools = skillRule({
  id: "broad-allowed-tools",
  severity: "warning",
  fix: "Allow only the commands that it needs, as in Bash(git status *).",
  alsoCommands: true,
  *check(skill) {
    const broad = skill.record.flags.allowed_tools.filter((tool) => ANY_COMMAND.test(tool));
    if (broad.length > 0)
      yield {
        line: lineOf(skill, "allowed-tools"),
        message: `${someOf(broad.map((it) => quote(it)))} lets the agent run anything without asking.`,
      };
  },
});
