import { z } from "zod";
import { count, date, interval, latency, listFilter, listOf, outcomes, period, share } from "./common";

export const summary = z.object({
  sessions: count,
  tasks: count,
  loads: count,
  failures: count,
  feedback: count,
  unattributed: count.describe("Loads whose skill no channel named; they are not in `loads`"),
  people: count.describe("Distinct users of tasks that were not automated"),
  automated_tasks: count,
  automated_loads: count,
  tasks_with_load: count,
  hit_rate: share.describe("tasks_with_load ÷ tasks"),
  hit_rate_interval: interval,
  tasks_with_failure: count,
  bad_feedback: count,
  outcomes,
  ...latency,
  period,
});

export type Summary = z.output<typeof summary>;

export const skillScopedQuery = listFilter.extend({
  skill: z.string().optional().describe("One skill. Default: all of them"),
});

export type SkillScopedQuery = z.output<typeof skillScopedQuery>;

export const trendDay = z.object({
  day: date,
  unfinished: z.boolean().describe("True from today on"),
  tasks: count,
  offered: count.describe("Tasks that were offered the skill; with no skill, all tasks"),
  hits: count.describe("Tasks that loaded the skill; with no skill, any skill"),
  hit_rate: share,
  loads: count,
  failures: count,
  ...latency,
  input_tokens: count.nullable().describe("Over tasks that report usage"),
  listing_share: share.describe("Of the sizes that are known"),
  body_share: share.describe("Of the sizes that are known"),
});

export const trend = listOf(trendDay);

export type TrendDay = z.output<typeof trendDay>;

export const latencyBar = z.object({
  from_ms: z.number().describe("Included"),
  to_ms: z.number().describe("Not included"),
  loads: count,
});

export const latencyHistogram = listOf(latencyBar);

export type LatencyBar = z.output<typeof latencyBar>;
