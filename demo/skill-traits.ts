import type { SkillText } from "./texts/skill-text";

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
  /** Default: the one of its name in texts/. With none, the skill is never scanned. */
  text?: SkillText;
  /** Of a skill that is never scanned, as collectors send it. */
  description?: string;
  /** These two hold only for a skill with no text. */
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
