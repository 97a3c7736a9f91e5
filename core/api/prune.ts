import { z } from "zod";
import { count, date, listFilter, listOf, share } from "./common";
import { contextCost } from "./skills";

export const PRUNE_VERDICTS = ["retire", "fix", "merge", "wait", "keep"] as const;

export const PRUNE_REASONS = [
  "unused",
  "hidden",
  "broken",
  "new",
  "missing",
  "little_exposure",
  "unattributed",
  "removed",
  "manual_only",
  "needed",
  "limited_by_paths",
  "not_offered",
  "used_before",
  "used_elsewhere",
  "automation_only",
  "used",
] as const;

export const pruneRow = z.object({
  skill: z.string(),
  verdict: z.enum(PRUNE_VERDICTS),
  reason: z.enum(PRUNE_REASONS),
  evidence: z.string().describe("The reason, as a sentence with its figures"),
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
});

export const pruneQuery = listFilter.extend({ verdict: z.enum(PRUNE_VERDICTS).optional() });

export const pruneReport = listOf(pruneRow).extend({
  verdicts: z
    .record(z.enum(PRUNE_VERDICTS), count)
    .describe("Skills per verdict, whatever `verdict` asks for"),
});

export type PruneVerdict = (typeof PRUNE_VERDICTS)[number];
export type PruneReason = (typeof PRUNE_REASONS)[number];
export type PruneRow = z.output<typeof pruneRow>;
export type PruneQuery = z.output<typeof pruneQuery>;
export type PruneReport = z.output<typeof pruneReport>;
