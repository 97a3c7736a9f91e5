import { z } from "zod";
import { evalRun, RUN_MODES } from "../eval-run";
import { caseTally, runComparison, runScores } from "../eval-scores";
import { listOf, paging } from "./common";

export const runSummary = z.object({
  ...evalRun.pick({ id: true, started_at: true, ended_at: true, agent: true, agent_version: true }).shape,
  ...evalRun.pick({ model: true, mode: true, label: true, gate: true }).shape,
  status: z
    .enum(["passed", "failed", "incomplete", "error"])
    .describe(
      "failed: a case failed or is flaky. incomplete: none did, but some gave no result. error: none gave one",
    ),
  regressed: z.boolean().describe("Its gate found it worse than its baseline"),
  ...runScores.omit({ skills: true, confusion: true, flaky: true, by_position: true, isolation: true }).shape,
});

export const runsQuery = paging.extend({ mode: z.enum(RUN_MODES).optional(), agent: z.string().optional() });

export const runList = listOf(runSummary);

export const runReceipt = z.object({ id: z.string() });

export const runDetail = z.object({
  summary: runSummary,
  run: evalRun,
  scores: runScores,
  tallies: z.array(caseTally).describe("One for each of the run's results"),
  previous_id: z
    .string()
    .nullable()
    .describe("The run before it of the same agent and mode that has a result"),
  baseline_id: z
    .string()
    .nullable()
    .describe(
      "The run that its gate compared it with, if that is here; else the last before it, passing over regressed ones if it regressed too",
    ),
});

export const RUN_TABLES = ["cases", "skills", "confusion", "positions", "isolation"] as const;

export const runQuery = z.object({
  format: z.enum(["json", "csv", "file"]).optional().describe("file: the run as it was uploaded"),
  table: z.enum(RUN_TABLES).default("cases").describe("Which one the CSV holds"),
});

export const differenceQuery = z.object({
  run: z.string("is missing: give a run's id"),
  baseline: z.string().optional().describe("Default: see `against`"),
  against: z
    .enum(["previous", "gate"])
    .optional()
    .describe("With no `baseline`: the run's `previous_id` (the default), or its `baseline_id`"),
  format: paging.shape.format,
});

const side = caseTally.extend({ loaded: z.array(z.string()).describe("In any attempt") });

export const changedCase = z.object({
  case_id: z.string(),
  prompt: z.string(),
  change: z.enum(["regressed", "fixed", "unsteady"]),
  expected_skills: z.array(z.string()),
  before: side,
  after: side,
});

export const runDifference = z.object({
  baseline: runSummary,
  run: runSummary,
  comparison: runComparison,
  cases: z.array(changedCase).describe("Regressions first"),
});

export type RunSummary = z.output<typeof runSummary>;
export type RunsQuery = z.output<typeof runsQuery>;
export type RunDetail = z.output<typeof runDetail>;
export type RunTable = (typeof RUN_TABLES)[number];
export type DifferenceQuery = z.output<typeof differenceQuery>;
export type ChangedCase = z.output<typeof changedCase>;
export type RunDifference = z.output<typeof runDifference>;
