import { z } from "zod";
import { instant } from "./api/common";
import { sumOf } from "./collections";
import { caseCheck } from "./eval-case";
import * as field from "./event-fields";
import { LIMITS } from "./limits";

export const RUN_MODES = ["library", "alone", "isolation"] as const;

/** One try of one case. */
export const attempt = z.object({
  status: z.enum(["passed", "failed", "error"]).describe("error: the agent or the judge gave no result"),
  forced: z.array(field.name).describe("In an isolation run, the skills that were put into context"),
  loaded: z.array(field.name).describe("What the agent chose to load, in order"),
  checks: z.array(z.object({ check: caseCheck, passed: z.boolean(), detail: z.string().nullable() })),
  output: field.freeText(LIMITS.messageLength).nullable(),
  error: field.freeText(LIMITS.messageLength).nullable(),
  duration_ms: field.milliseconds,
  cost_usd: z.number().min(0).nullable(),
  out_of_turns: z.boolean().optional().describe("It was stopped at the turn limit, and scored as it stood"),
});

export const caseResult = z.object({
  case_id: field.name,
  case_hash: field.name.describe(
    "Of its prompt, files and expectations, so that an edited case is told apart",
  ),
  prompt: field.freeText(LIMITS.promptLength),
  expected_skills: z.array(field.name),
  forbidden_skills: z.array(field.name),
  no_skills: z.boolean(),
  attempts: z.array(attempt),
  rechecks: z
    .array(attempt)
    .optional()
    .describe("More tries of a case that seemed to regress. They count in its verdict, and in no rate"),
});

/** What `eval run` writes and uploads. Every score is computed from it. */
export const evalRun = z.object({
  id: field.name,
  started_at: instant,
  ended_at: instant,
  agent: field.name,
  agent_version: field.name.nullable(),
  model: field.name.nullable(),
  mode: z.enum(RUN_MODES),
  label: field.name.nullable().describe("A commit, a branch or any short note"),
  library: z
    .array(
      z.object({ name: field.name, version: field.name.nullable(), description_hash: field.name.nullable() }),
    )
    .describe("The skills installed"),
  listing: z.array(field.name).nullable().describe("In the order that the agent listed them, if it is known"),
  results: z.array(caseResult),
  partial: z.boolean().optional().describe("It ran only some of the cases, or was cut short"),
  regressed: z.boolean().optional().describe("It did worse than its baseline, so it is no baseline itself"),
  gate: z
    .enum(["passed", "failed", "error"])
    .optional()
    .describe("With a baseline or a threshold, it can pass though cases fail"),
  baseline_id: field.name.optional().describe("The run that its gate compared it with"),
});

export type Attempt = z.output<typeof attempt>;
export type CaseResult = z.output<typeof caseResult>;
export type EvalRun = z.output<typeof evalRun>;

export const countRechecks = ({ results }: EvalRun): number =>
  sumOf(results, ({ rechecks }) => rechecks?.length ?? 0);
