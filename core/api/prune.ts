import { z } from "zod";
import { count, date, listFilter, listOf, share } from "./common";
import { contextCost } from "./skills";

export const PRUNE_VERDICTS = ["retire", "fix", "merge", "wait", "keep"] as const;

/** Each reason belongs to one verdict. docs/verdicts.md explains them. */
export const VERDICT_BY_REASON = {
  unused: "retire",
  hidden: "fix",
  broken: "fix",
  missing: "fix",
  weak_description: "fix",
  greedy: "fix",
  oversized: "fix",
  heavy_chain: "fix",
  displaced: "merge",
  near_identical: "merge",
  new: "wait",
  rewritten: "wait",
  little_exposure: "wait",
  unattributed: "wait",
  quiet_source: "wait",
  pinned: "keep",
  bundled: "keep",
  renamed: "keep",
  removed: "keep",
  manual_only: "keep",
  needed: "keep",
  limited_by_paths: "keep",
  not_offered: "keep",
  used_before: "keep",
  used_since: "keep",
  used_elsewhere: "keep",
  automation_only: "keep",
  used: "keep",
} as const satisfies Record<string, PruneVerdict>;

export const PRUNE_REASONS = Object.keys(VERDICT_BY_REASON) as [PruneReason, ...PruneReason[]];

export const REASON_LABELS: Record<PruneReason, string> = {
  unused: "Unused",
  hidden: "Description hidden",
  broken: "Broken",
  missing: "No such skill",
  weak_description: "Weak description",
  greedy: "Loads when it should not",
  oversized: "Body too large",
  heavy_chain: "Heavy chain",
  displaced: "Displaced by a rival",
  near_identical: "Nearly identical",
  new: "New",
  rewritten: "Just reworded",
  little_exposure: "Too little exposure",
  unattributed: "Loads may be unnamed",
  quiet_source: "Its source went quiet",
  pinned: "Pinned",
  bundled: "Comes with the agent",
  renamed: "Renamed",
  removed: "Already removed",
  manual_only: "Manual only",
  needed: "Needed by another",
  limited_by_paths: "Only for some files",
  not_offered: "Not installed",
  used_before: "Used before",
  used_since: "Used since",
  used_elsewhere: "Used elsewhere",
  automation_only: "Automation only",
  used: "In use",
};

function wholeNumber(least: number, most: number, fallback: number) {
  const message = `must be a whole number from ${least} to ${most.toLocaleString("en-US")}`;
  return z.int(message).min(least, message).max(most, message).default(fallback);
}

/** The team's settings, at /api/v1/settings/prune. */
export const pruneThresholds = z.strictObject({
  sessions: wholeNumber(1, 1_000_000, 60).describe("Sessions that must offer a skill before it is retired"),
  days: wholeNumber(1, 365, 14).describe("Days that those sessions must span"),
  wrong_loads: wholeNumber(1, 1_000, 3).describe("Tasks marked as wrongly loaded that make a skill greedy"),
  body_tokens: wholeNumber(100, 1_000_000, 5_000).describe("A body is large from this size"),
  chain_tokens: wholeNumber(100, 1_000_000, 10_000).describe(
    "A chain of nested loads is heavy from this size",
  ),
});

/** What a reviewer needs for two questions: does it give the agent something it lacks, and is all of its body needed? */
export const pruneFacts = z.object({
  description: z.string().nullable(),
  closest_rival: z.string().nullable().describe("The most alike by words; only for retire, fix and merge"),
  model_loads: count.describe("Loads that the model chose or read, by anyone"),
  typed_loads: count.describe("Loads that people typed, by anyone"),
  wrong_loads: count.describe("Tasks in which triage marked it as wrongly loaded"),
  entry_tokens: count.nullable().describe("The size of its listing entry, an estimate"),
  body_size: count.nullable().describe("Tokens in one copy of its body, an estimate"),
  references_held: count
    .nullable()
    .describe("Reference files in its folder; only for a scanned skill to retire, fix or merge"),
  references_read: count.nullable().describe("Those of them that were read in the period; null if unknown"),
  chain_tokens: count.nullable().describe("Its body and those that it pulls in; null if it pulls in none"),
});

export const pruneRow = z.object({
  skill: z.string(),
  verdict: z.enum(PRUNE_VERDICTS),
  reason: z.enum(PRUNE_REASONS),
  evidence: z.string().describe("The reason, as a sentence with its figures"),
  advice: z.string().nullable().describe("What to do about it"),
  wait_days: count
    .nullable()
    .describe("For `wait`: days until a verdict at the present pace; null if time alone will not bring one"),
  other_skill: z
    .string()
    .nullable()
    .describe("The rival, twin, dependant or new name; for `missing`, the closest real name"),
  benefit: z
    .number()
    .describe(
      "An estimate to rank by: tasks' worth of work that acting would have spared. 0 for wait and keep",
    ),
  loads: count,
  failures: count,
  offered: count,
  offered_sessions: count,
  offered_people: count,
  offered_days: count.describe("From the first day that it was offered to the last"),
  assumed: z.boolean(),
  rate_at_most: share.describe("With no load: the 95% upper bound on the share of sessions that load it"),
  last_loaded: date.nullable(),
  ...contextCost,
  facts: pruneFacts,
});

export const pruneQuery = listFilter.extend({ verdict: z.enum(PRUNE_VERDICTS).optional() });

export const pruneReport = listOf(pruneRow).extend({
  verdicts: z
    .record(z.enum(PRUNE_VERDICTS), count)
    .describe("Skills per verdict, whatever `verdict` asks for"),
  thresholds: pruneThresholds,
  coverage: z
    .object({
      sessions: count,
      people: count,
      days: count.describe("From the first day with a task to the last"),
    })
    .describe("What the period's data covers, within the filters"),
  notice: z.string().nullable().describe("Why the data is too thin to retire anything, if it is"),
});

export type PruneVerdict = (typeof PRUNE_VERDICTS)[number];
export type PruneReason = keyof typeof VERDICT_BY_REASON;
export type PruneThresholds = z.output<typeof pruneThresholds>;
export type PruneFacts = z.output<typeof pruneFacts>;
export type PruneRow = z.output<typeof pruneRow>;
export type PruneQuery = z.output<typeof pruneQuery>;
export type PruneReport = z.output<typeof pruneReport>;

const bundledSkill = z.object({ skill: z.string(), agents: z.array(z.string()) });
export const bundledList = listOf(bundledSkill);
export type BundledSkill = z.output<typeof bundledSkill>;
