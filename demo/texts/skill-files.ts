import { Random } from "../random";
import type { Skill } from "../skill-traits";
import { slotFiller } from "../wording";
import { PROJECT_TEXTS } from "./by-project";
import { EVERYDAY_TEXTS } from "./everyday";
import type { SkillText } from "./skill-text";

const TEXTS: Record<string, SkillText> = { ...EVERYDAY_TEXTS, ...PROJECT_TEXTS };

/** Undefined for a skill that nobody scans. */
const textOf = (skill: Skill): SkillText | undefined => skill.text ?? TEXTS[skill.name];

export const descriptionOf = (skill: Skill) => textOf(skill)?.description;

export const ownName = ({ name }: Skill) => name.slice(name.indexOf(":") + 1);

const asTitle = (name: string) => name.replaceAll("-", " ").replace(/^./, (first) => first.toUpperCase());
const topicOf = (path: string) => asTitle(path.replace(/^.*\/|\.\w+$/g, ""));
const section = (heading: string, lines: string[]) =>
  lines.length > 0 ? [`## ${heading}`, lines.join("\n")] : [];

function examples({ exchanges }: Skill, seed: string): string[] {
  const fill = slotFiller(new Random(seed));
  return exchanges.map(([prompt, reply]) => `- **“${fill(prompt)}”** ${fill(reply)}`);
}

/** SKILL.md after so many of its edits. */
export function skillFile(skill: Skill, revision: number): string | undefined {
  const text = textOf(skill);
  if (!text) return undefined;
  const { description, steps, edits, title = asTitle(ownName(skill)), frontMatter = [], appendix } = text;
  const stillToCome = edits ? 0 : skill.editedDaysAgo.length - revision;
  const body = [
    `# ${title}`,
    ...section(
      "Steps",
      steps.slice(0, steps.length - stillToCome).map((step, index) => `${index + 1}. ${step}`),
    ),
    ...section("Files", [
      ...skill.references.map((path) => `- [${topicOf(path)}](${path})`),
      ...(skill.script ? [`- \`${skill.script}\` does the routine part.`] : []),
    ]),
    ...section("Examples", examples(skill, title)),
    ...(appendix ? [appendix] : []),
  ];
  const head = ["---", `name: ${ownName(skill)}`, `description: ${description}`, ...frontMatter, "---"];
  return (edits ?? [])
    .slice(0, revision)
    .reduce(
      (file, [before, after]) => file.replace(before, after),
      `${[head.join("\n"), ...body].join("\n\n")}\n`,
    );
}

/** A file beside SKILL.md. Only its size shows in the dashboard. */
export function resourceFile(skill: Skill, path: string): string {
  if (path === skill.script) return "# Simulated: this script does nothing.\n";
  const count = new Random(skill.name + path).between(4, 16);
  const cases = Array.from({ length: count }, (_, index) => examples(skill, `${path}${index}`));
  const lines = [
    ...(textOf(skill)?.steps ?? []).map((step) => `- Check: ${step.replaceAll("`", "")}`),
    ...cases.flat(),
  ];
  return `# ${topicOf(path)}\n\nSimulated cases.\n\n${lines.join("\n")}\n`;
}
