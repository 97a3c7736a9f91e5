import { Random } from "./random";

export const PROJECTS = ["storefront", "payments-api", "mobile-app", "data-platform", "infra"] as const;

export type Project = (typeof PROJECTS)[number] | "support-desk";

/** What someone asks, and what the agent answers. `{slots}` are filled in by wording.ts. */
export type Exchange = readonly [prompt: string, reply: string];

export interface Skill {
  name: string;
  /** How often requests call for it, against the other installed skills. The most popular has 1. */
  demand: number;
  exchanges: readonly Exchange[];
  /** Absent: installed in every project. */
  projects?: readonly Project[];
  /** The share of people who have it installed. */
  reach: number;
  listingTokens: number;
  bodyTokens: number;
  latencyMs: number;
  /** The share of its loads that people type as a slash command. */
  typedShare: number;
  /** Kept out of the listing: only people can start it. */
  manualOnly?: boolean;
  references: readonly string[];
  script?: string;
  addedDaysAgo?: number;
  removedDaysAgo?: number;
  editedDaysAgo: readonly number[];
}

/** A skill as one person has it in one session. */
export interface InstalledSkill extends Skill {
  /** How many of the edits this copy has. */
  revision: number;
  version: string;
  scope: "plugin" | "project" | "user";
  nameOnly?: boolean;
}

/** What is left unsaid follows from the name, so a skill is the same under every seed. */
export function defineSkill(name: string, traits: Partial<Skill> = {}): Skill {
  const random = new Random(name);
  return {
    name,
    demand: 0,
    exchanges: [],
    reach: name.includes(":") ? 0.7 : 1,
    listingTokens: random.around(62, 0.35),
    bodyTokens: random.around(1_700, 0.55),
    latencyMs: random.around(32, 0.4),
    typedShare: 0.08,
    references: [],
    editedDaysAgo: Array.from({ length: random.between(0, 2) }, () => random.between(4, 85)),
    ...traits,
  };
}

/** The skill as it was some days ago, or undefined if it did not exist then. */
export function skillAsOf(skill: Skill, daysAgo: number): InstalledSkill | undefined {
  if (daysAgo > (skill.addedDaysAgo ?? Infinity) || daysAgo <= (skill.removedDaysAgo ?? -1)) return undefined;
  const revision = skill.editedDaysAgo.filter((edited) => edited >= daysAgo).length;
  return {
    ...skill,
    revision,
    version: new Random(`${revision}@${skill.name}`).hex(12),
    scope: skill.name.includes(":") ? "plugin" : skill.projects ? "project" : "user",
    // Skills tend to grow with each edit.
    bodyTokens: Math.round(skill.bodyTokens * 1.12 ** revision),
  };
}
