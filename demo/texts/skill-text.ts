/** What a simulated skill's SKILL.md says. */
export interface SkillText {
  description: string;
  /** Unless `edits` says otherwise, each edit of the skill added one of the last steps. */
  steps: readonly string[];
  /** What each edit replaced in the file, oldest first. */
  edits?: readonly (readonly [before: string, after: string])[];
  /** Default: from the name. */
  title?: string;
  frontMatter?: readonly string[];
  /** Markdown that follows the steps. */
  appendix?: string;
}

/** The first line is the description, and each further line a step. */
export function text(lines: string, rest: Partial<SkillText> = {}): SkillText {
  const [description = "", ...steps] = lines.split("\n").map((line) => line.trim());
  return { description, steps, ...rest };
}
