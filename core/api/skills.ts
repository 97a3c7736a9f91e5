import { z } from "zod";
import { catalogStatus } from "./catalog";
import { count, date, flag, interval, latency, listFilter, listOf, outcomes, paging, share } from "./common";

export const contextCost = {
  listing_tokens: count.nullable().describe("An estimate; null when no size or no usage is known"),
  body_tokens: count.nullable().describe("An estimate; null when no size or no usage is known"),
  context_share: share.describe("An estimate; null when any size is missing, or there is no usage"),
  context_share_floor: share.describe("The share of the sizes that are known: the truth is at least this"),
};

export const skillRow = z.object({
  name: z.string(),
  loads: count,
  automated_loads: count,
  triggers: z.object({ model: count, user: count, preload: count, read: count }),
  failures: count,
  hits: count,
  offered: count,
  offered_hits: count.describe("Offered tasks that loaded it: the numerator of hit_rate"),
  offered_name_only: count.describe("Offered tasks whose listing had dropped its description"),
  assumed: z.boolean().describe("Some of `offered` comes from sessions that sent no listing"),
  hit_rate: share,
  hit_rate_interval: interval,
  ...latency,
  ...contextCost,
  outcomes: outcomes.describe("Of the tasks that had it in context"),
  first_seen: date.describe("Whatever the filters"),
  last_loaded: date.nullable().describe("Whatever the filters"),
  description: z.string().nullable(),
  catalog: catalogStatus,
  manual_only: z.boolean().nullable(),
  owners: z.array(z.string()),
  findings: count.nullable().describe("The linter's errors and warnings; null if it was not scanned"),
  sparkline: z.array(count).describe("Loads in up to 14 equal steps that end with the period"),
});

export type SkillRow = z.output<typeof skillRow>;

const SKILL_SORTS = [
  "name",
  "loads",
  "hits",
  "offered",
  "hit_rate",
  "failures",
  "latency_p50_ms",
  "latency_p95_ms",
  "context_share",
  "last_loaded",
  "findings",
] as const;

export const skillsQuery = listFilter.extend({
  q: z.string().optional().describe("Part of the name or description, in any letter case"),
  names: z.string().optional().describe("Only these skills, one a line"),
  bundled: flag.optional().describe("true: only skills that come with an agent. false: only the others"),
  involved: flag
    .optional()
    .describe("true: only skills that were offered, loaded or asked for in these tasks"),
  unscanned: flag.optional().describe("true: only skills that were offered or loaded, and never scanned"),
  sort: z.enum(SKILL_SORTS).optional().describe("Default: loads. Unknown values come last"),
  order: z.enum(["asc", "desc"]).optional().describe("Default: asc for name, else desc"),
});

export type SkillsQuery = z.output<typeof skillsQuery>;

export const skillList = listOf(skillRow);

export const skillDetail = skillRow.extend({
  people: count.describe("Distinct users who loaded it, automation apart"),
  sessions: count.describe("Sessions that loaded it"),
});

export type SkillDetail = z.output<typeof skillDetail>;

export const versionsQuery = listFilter.extend({ skill: z.string("is missing: name the skill") });

export type VersionsQuery = z.output<typeof versionsQuery>;

export const versionRow = z.object({
  version: z.string().nullable(),
  first_seen: date.describe(
    "Its first scan, or its first load or failure within the period if that was earlier",
  ),
  last_seen: date.nullable().describe("null: scanned, with no traffic in the period"),
  revision: count.nullable().describe("Its latest scanned text"),
  loads: count,
  failures: count,
  tokens: count
    .nullable()
    .describe("An estimate: of the scanned body if there is a `revision`, else the mean of its loads"),
  outcomes: outcomes.describe("Of the tasks that loaded this version"),
});

export const versionList = listOf(versionRow);

export type VersionRow = z.output<typeof versionRow>;

export const unknownSkillsQuery = paging.extend({
  names: z.string().default("").describe("The names to check, one a line"),
});

export const unknownSkill = z.object({
  name: z.string(),
  closest: z.string().nullable().describe("The known name that is spelled most like it, if any is close"),
});

export type UnknownSkill = z.output<typeof unknownSkill>;

export const unknownSkillList = listOf(unknownSkill);
