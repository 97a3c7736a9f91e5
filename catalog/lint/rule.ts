import type { Severity } from "@/core/api/scanned-skill";
import type { Skill } from "../library";
import type { LintConfig } from "./config";

export interface Problem {
  message: string;
  /** Relative to the skill's folder. Default: its SKILL.md. */
  file?: string;
  line?: number;
  /** Where this case differs from the rule's usual one. */
  severity?: Severity;
  fix?: string;
  /** The other side: a line of another skill, or of the policy file. */
  other?: { skill: Skill | null; line: number };
}

type Check = (skill: Skill) => Iterable<Problem>;

export interface Rule {
  id: string;
  severity: Severity;
  fix: string;
  /** Commands have no folder and need no front matter, so most rules pass them over. */
  alsoCommands?: boolean;
  /** Takes one look at the whole library, and gives the check for each of its skills. */
  prepare(skills: Skill[], config: LintConfig): Check;
}

/** A rule that needs to see only the skill in hand. */
export function skillRule({
  check,
  ...about
}: Omit<Rule, "prepare"> & { check(skill: Skill, config: LintConfig): Iterable<Problem> }): Rule {
  return { ...about, prepare: (_, config) => (skill) => check(skill, config) };
}
