import { z } from "zod";
import * as field from "../event-fields";
import { RATERS, RATINGS, TRIGGERS } from "../events";
import { LIMITS } from "../limits";
import { count, instant, listFilter, listOf } from "./common";

export const FEEDBACK_STATUSES = ["open", "promoted", "dismissed"] as const;

export const feedbackItem = z.object({
  id: z.string(),
  task_id: z.string(),
  session_id: z.string(),
  time: instant,
  rating: z.enum(RATINGS),
  by: z.enum(RATERS),
  comment: z.string().nullable(),
  status: z.enum(FEEDBACK_STATUSES),
  case_id: z.string().nullable(),
  expected_skills: z.array(z.string()).describe("As the rater named them"),
  suggested_skills: z.array(z.string()).describe("What its case expects unless a person says otherwise"),
  prompt: z.string().nullable(),
  reply: z.string().nullable(),
  loads: z.array(z.object({ skill: z.string(), trigger: z.enum(TRIGGERS) })),
  in_context: z.array(z.string()),
  agent: z.string().nullable(),
  project: z.string().nullable(),
  user: z.string().nullable(),
});

export const feedbackQuery = listFilter.extend({
  status: z.enum(FEEDBACK_STATUSES).optional(),
  rating: z.enum(RATINGS).optional(),
  skill: z.string().optional().describe("In the task's context, failed in it, or expected by the rater"),
});

export const feedbackQueue = listOf(feedbackItem).extend({
  statuses: z
    .record(z.enum(FEEDBACK_STATUSES), count)
    .describe("Items per status, whatever `status` asks for"),
  open_outside_period: count,
});

export const promotion = z.object({
  prompt: field.freeText(LIMITS.promptLength).nullish().describe("Default: the task's prompt"),
  expected_skills: field
    .listOf(field.name)
    .nullish()
    .describe("Default: those the rater named; else, for a good rating, those the task loaded"),
  forbidden_skills: field.listOf(field.name).nullish(),
});

export const statusChange = z.object({ status: field.oneOf(["open", "dismissed"]) });

export type FeedbackStatus = (typeof FEEDBACK_STATUSES)[number];
export type FeedbackItem = z.output<typeof feedbackItem>;
export type FeedbackQuery = z.output<typeof feedbackQuery>;
export type FeedbackQueue = z.output<typeof feedbackQueue>;
export type Promotion = z.output<typeof promotion>;
