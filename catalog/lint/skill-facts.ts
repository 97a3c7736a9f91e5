import { posix } from "node:path";
import { CLAUDE_CODE } from "../agents";
import type { Skill } from "../library";
import { asText } from "../reading/fields";
import type { LintConfig } from "./config";

export const lineOf = ({ frontMatter }: Skill, key: string): number => frontMatter.fields.get(key)?.line ?? 1;

export const declared = ({ frontMatter }: Skill, key: string): string | null =>
  asText(frontMatter.fields.get(key)?.value);

export const folderOf = ({ file }: Skill): string => posix.dirname(file);

/** Claude Code asks less of a skill than the open specification, which the other agents follow. */
export const isForClaudeCode = ({ record }: Skill, { agent }: LintConfig): boolean =>
  agent === "auto" ? record.agents.includes(CLAUDE_CODE) : agent === CLAUDE_CODE;

/** Whether a model picks this skill by a description that its author wrote. */
export const isPickedByDescription = (skill: Skill): boolean =>
  !skill.record.flags.manual_only && declared(skill, "description") !== null;

/** False for copies or versions of one skill, and for skills that no one agent and project has both of. */
export function canMeet({ record: a }: Skill, { record: b }: Skill): boolean {
  if (a.invocation === b.invocation || (a.name === b.name && a.version === b.version)) return false;
  if (a.project && b.project && a.project !== b.project) return false;
  return a.agents.length === 0 || b.agents.length === 0 || a.agents.some((it) => b.agents.includes(it));
}

/** "a, b, c and 4 more". */
export function someOf(names: string[], most = 4): string {
  const shown = names.slice(0, most).join(", ");
  return names.length > most ? `${shown} and ${names.length - most} more` : shown;
}
