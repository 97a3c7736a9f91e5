import { groupBy } from "@/core/collections";

/** A word counts as a name only where it looks like one: "review" is a skill's name and a common verb. */
const NAME = new RegExp(
  [
    /(?<![\w-])[a-z\d]+(?:[-:_][a-z\d]+)+/,
    /(?<=`\/?)[^\s`]{1,64}(?=`)/,
    /(?<=\b(?:use|see|try|prefer) (?:the )?\/?)[a-z\d]+(?= skill| instead|[.,;)]|$)/,
    /(?<=[使改请]用 ?[「“]?)[\p{L}\d]{1,64}?(?= ?(?:技能|[」”。，；）]|$))/u,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "giu",
);

export const bareName = (name: string) => name.slice(name.lastIndexOf(":") + 1);
export const pluginOf = (name: string) => name.slice(0, name.lastIndexOf(":") + 1);

export interface Mentions {
  /** The other skills that the text names. */
  skills: string[];
  /** The text without their names. */
  rest: string;
}

export type MentionFinder = (text: string, author: string) => Mentions;

export function createMentionFinder(names: string[]): MentionFinder {
  const namesakes = groupBy(names, (name) => bareName(name).toLowerCase());

  function resolve(written: string, author: string): string | undefined {
    const candidates = namesakes.get(bareName(written).toLowerCase()) ?? [];
    if (written.includes(":")) return candidates.find((name) => name.toLowerCase() === written.toLowerCase());
    if (candidates.length === 1) return candidates[0];
    const within = (plugin: string) => candidates.find((name) => pluginOf(name) === plugin);
    return within(pluginOf(author)) ?? within("");
  }

  return (text, author) => {
    const skills = new Set<string>();
    const rest = text.replace(NAME, (written) => {
      const skill = resolve(written, author);
      if (skill === undefined || skill === author) return written;
      skills.add(skill);
      return " ";
    });
    return { skills: [...skills], rest };
  };
}
