import { z } from "zod";
import { FAILURE_KINDS, OUTCOMES, RATINGS, SHOWN, TRIGGERS } from "../events";
import { ARMS, compareQuery, MEASURES } from "./canaries";
import { count, flag, instant, listFilter, listOf } from "./common";
import { whatIfQuery } from "./context";
import { feedbackItem } from "./feedback";

const text = z.string().nullable();
const size = count.nullable();

const step = { time: instant, thread_id: text.describe("null: the main thread") };

const load = z.object({
  ...step,
  skill: z.string(),
  trigger: z.enum(TRIGGERS),
  parent: text,
  version: text,
  scope: text,
  latency_ms: z.number().nullable(),
  tokens: size,
  after_calls: count,
  sources: z.array(z.string()).describe("The channels that reported it"),
});

const failure = z.object({
  ...step,
  skill: z.string(),
  kind: z.enum(FAILURE_KINDS),
  message: text,
  path: text,
  exit_code: z.int().nullable(),
  version: text,
});

export const taskRow = z.object({
  task_id: z.string(),
  session_id: z.string().describe("A task with no session is its own"),
  started_at: instant,
  prompt: text,
  loads: z.array(load),
  failures: z.array(failure),
  in_context: z.array(z.string()),
  outcome: z.enum(OUTCOMES).nullable(),
  rating: z.enum(RATINGS).nullable(),
  went_badly: z.boolean().nullable(),
  duration_ms: z.number().nullable(),
  agent: text,
  model: text,
  project: text,
  user: text,
  automated: z.boolean(),
});

export const SKILL_RELATIONS = [
  "loaded",
  "offered",
  "offered_hit",
  "name_only",
  "in_context",
  "failed",
  "chain",
] as const;
export const TASK_MARKS = [
  "load",
  "failure",
  "feedback",
  "latency",
  "usage",
  "verdict",
  "listing",
  "size",
  "unattributed",
  "peak",
  "window",
  "name_only",
] as const;
export const TASK_GAPS = ["verdict", "version", "agent"] as const;
export const WHAT_IF_EFFECTS = ["listed", "over_budget", "restored"] as const;
export const LEFT_OUT = ["both_versions", "unknown_version", "no_outcome"] as const;

const MOST_IDS = 100;

export const tasksQuery = listFilter.extend({
  session_id: z.string().optional().describe("With no dates, the whole session"),
  since: instant.optional().describe("Within the period, began at this time or later"),
  skill: z.string().optional(),
  relation: z.enum(SKILL_RELATIONS).optional().describe("How the task relates to `skill`. Default: loaded"),
  trigger: z.enum(TRIGGERS).optional().describe("Has a load (of `skill`, if given) with this trigger"),
  version: z
    .string()
    .optional()
    .describe("Loaded this version of `skill`; with relation=failed, failed in it"),
  latency_from: z.coerce.number().optional().describe("Has a load (of `skill`) at least this slow, in ms"),
  latency_to: z.coerce.number().optional().describe("…and quicker than this"),
  with: z.string().optional().describe("Had this skill and `skill` in context in one thread"),
  without: z.string().optional().describe("Had `skill` in context, and this skill in no thread"),
  neither: flag.optional().describe("true: had neither `skill` nor `with` in context"),
  offered_version: z.string().optional().describe("Its listing named this version of `skill`"),
  source: z.string().optional().describe("Was reported by this channel; with `has`, so were the loads"),
  ids: z
    .string()
    .refine((text) => text.split(",").length <= MOST_IDS, `must name at most ${MOST_IDS} tasks`)
    .optional()
    .describe("Task ids, separated by commas"),
  cause: z.string().optional().describe("Has a failure of this group of /api/v1/errors"),
  has: z.enum(TASK_MARKS).optional().describe("verdict: a rating or an outcome"),
  lacks: z.enum(TASK_GAPS).optional().describe("version: loaded `skill`, or failed in it, in an unknown one"),
  went_badly: flag.optional(),
  shadowed: flag.optional().describe("true: loaded a copy of `skill` that should lose to another"),
  what_if: whatIfQuery.shape.skills.optional().describe("Its listing named any of these, as in a what-if"),
  effect: z.enum(WHAT_IF_EFFECTS).optional().describe("Which count of `what_if`; `restored` heeds `skill`"),
  measure: z
    .enum([...MEASURES, ...LEFT_OUT])
    .optional()
    .describe("Is in this measure of /api/v1/compare for `skill`, or is left out of it for this reason"),
  baseline: compareQuery.shape.baseline.optional().describe("With `measure`"),
  candidate: compareQuery.shape.candidate.optional().describe("With `measure`"),
  rollout: compareQuery.shape.rollout.describe("With `measure`: only while this rollout ran"),
  arm: z.enum(ARMS).optional().describe("With `measure`: on this side"),
  counted: flag.optional().describe("With `measure`: true for a share's numerator"),
  q: z
    .string()
    .max(500)
    .optional()
    .describe('Words or "phrases" that its prompt, reply, comments and errors must hold'),
});

export const taskList = listOf(taskRow);

const thread = z.object({
  thread_id: step.thread_id,
  listing: z
    .array(z.object({ name: z.string(), shown: z.enum(SHOWN), tokens: size, version: text }))
    .nullable()
    .describe("null: no listing was reported"),
  carried: z
    .array(z.object({ skill: z.string(), version: text, tokens: size, loaded_in: text }))
    .describe("Bodies still in context from earlier; loaded_in is that task's id"),
  model_calls: size,
  input_tokens: size,
  cached_tokens: size,
  output_tokens: size,
  context_window: size,
});

export const taskDetail = taskRow.extend({
  reply: text,
  agent_version: text,
  ended_at: instant.nullable(),
  threads: z.array(thread),
  uses: z.array(z.object({ ...step, skill: z.string(), path: z.string(), tokens: size })),
  compactions: z.array(z.object({ ...step, kept: z.array(z.string()), dropped: z.array(z.string()) })),
  feedback: z.array(feedbackItem),
  previous_task_id: text,
  next_task_id: text,
});

export const taskQuery = z.object({
  session_id: z.string().optional().describe("Needed only when two sessions use the same task id"),
});

export type SkillRelation = (typeof SKILL_RELATIONS)[number];
export type TaskMark = (typeof TASK_MARKS)[number];
export type TaskGap = (typeof TASK_GAPS)[number];
export type WhatIfEffect = (typeof WHAT_IF_EFFECTS)[number];
export type LeftOut = (typeof LEFT_OUT)[number];
export type TaskRow = z.output<typeof taskRow>;
export type TaskDetail = z.output<typeof taskDetail>;
export type TasksQuery = z.output<typeof tasksQuery>;
