import { z } from "zod";
import { count, listOf, outcomes, share } from "./common";

export const pairRow = z.object({
  skills: z.tuple([z.string(), z.string()]),
  together: count,
  verdict: z.enum(["conflict", "clear", "too_rare"]).describe("A conflict is suspected, not proven"),
  never_apart: z.boolean().describe("It is too_rare only because one skill hardly comes without the other"),
  both: outcomes,
  only_first: outcomes.describe("Tasks with the first skill in context and not the second"),
  only_second: outcomes,
  neither: outcomes,
  expected_rate: share.describe("How often tasks with both would go badly if the two did not interact"),
});

export const pairsReport = listOf(pairRow).extend({
  tested: count.describe("Pairs with enough tasks for a verdict"),
  conflicts: count,
  tasks_left_out: count.describe("Tasks with too many skills in one context to count their pairs"),
  min_together: count.describe("Judged tasks that a pair needs for a verdict"),
});

export type PairRow = z.output<typeof pairRow>;
export type PairsReport = z.output<typeof pairsReport>;
