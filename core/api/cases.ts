import { z } from "zod";
import { caseContent, caseFile } from "../eval-case";
import { RUN_MODES } from "../eval-run";
import { caseTally } from "../eval-scores";
import * as field from "../event-fields";
import { count, flag, instant, listOf, paging } from "./common";

export const CASE_STATES = ["failing", "fixed", "passing", "unrun"] as const;

export const caseState = z
  .enum(CASE_STATES)
  .describe("From whole-library runs of the case as it is now. fixed: it failed, and passes since");

const namedCase = z.object({ id: z.string(), ...caseContent.shape });

export const evalCase = namedCase.extend({
  feedback_id: z.string().nullable(),
  task_id: z.string().nullable(),
  session_id: z.string().nullable(),
  created_at: instant,
  created_by: z.string(),
  revision: count.describe("Grows with each edit"),
});

export const caseRow = evalCase.extend({
  state: caseState,
  case_hash: z.string().describe("What a run's result must bear to count for it"),
});

export const casesQuery = paging.extend({
  q: z.string().max(500).optional().describe("Words in the prompt, id, skills or tags"),
  tag: z.string().optional(),
  state: caseState.optional(),
  skill: z.string().optional().describe("Cases that expect, forbid or isolate it"),
  failing_first: flag.optional().describe("Otherwise the newest come first"),
});

export const caseList = listOf(caseRow).extend({
  states: z.record(caseState, count).describe("Cases in each state, under the other filters"),
  tags: z.array(z.string()).describe("Of the whole set"),
  set_size: count,
});

export const caseVersion = z.object({
  revision: count,
  change: z.enum(["created", "edited", "deleted"]),
  content: caseContent,
  changed_at: instant,
  changed_by: z.string(),
});

export const caseDetail = z.object({
  id: z.string(),
  case: caseRow.nullable().describe("null once it is deleted"),
  history: z.array(caseVersion).describe("Newest first"),
  runs: z
    .array(
      caseTally.extend({
        run_id: z.string(),
        ended_at: instant,
        mode: z.enum(RUN_MODES),
        current: z.boolean().describe("It ran as it is now"),
      }),
    )
    .describe("The latest 20, newest first"),
});

export const newCase = caseContent.partial().extend({
  id: field.name.optional().describe("Default: a random one"),
  prompt: z.string("is missing: send the request as text"),
});

export const caseEdit = caseContent.partial().extend({
  revision: count
    .optional()
    .describe("The one that was edited. If the case has changed since, the reply is 409"),
});

export const CASE_FORMATS = [
  "skillwatch",
  "skill-creator",
  "claude-plugin-eval",
  "promptfoo",
  "jsonl",
] as const;

export const caseExportQuery = z.object({
  format: z.enum(CASE_FORMATS).default("skillwatch").describe("skillwatch is a cases.yaml to commit"),
});

export const exportNote = z.object({ note: z.string(), case_ids: z.array(z.string()) });

export const exportPreview = z.object({
  name: z.string().describe("Of the download"),
  files: count,
  notes: z.array(exportNote).describe("What the format cannot express"),
});

export const caseSet = z.object({
  cases: z.array(evalCase).describe("Oldest first"),
  former: z.array(namedCase).describe("Earlier versions, and deleted cases"),
});

export const caseImport = z.object({
  files: z
    .array(
      z.object({
        name: field.path,
        base64: z.base64("must be the file's bytes in base64"),
        skill: field.name.optional().describe("The skill that the file is about, if it does not say"),
        attachments: z.array(caseFile).optional().describe("The input files that an evals.json names"),
      }),
    )
    .min(1),
});

export const importReply = z.object({
  added: count,
  updated: count,
  unchanged: count,
  notes: z.array(z.string()),
});

export const coverageRow = z.object({
  skill: z.string(),
  positive: count.describe("Cases in which it must load"),
  negative: count.describe("Cases that forbid it by name"),
  lacks: z.enum(["both", "positive", "negative"]).nullable(),
  hits: count.describe("Tasks that loaded it in the last 28 days"),
});

export const coverageQuery = paging.extend({
  lacks: z.enum(["positive", "negative"]).optional(),
});

export const coverageList = listOf(coverageRow).extend({
  skills: count,
  lack_positive: count,
  lack_negative: count,
  unknown_skills: z.array(z.string()).describe("Named by a case, but in no listing and no catalog"),
});

export type EvalCase = z.output<typeof evalCase>;
export type CaseState = z.output<typeof caseState>;
export type CaseRow = z.output<typeof caseRow>;
export type CasesQuery = z.output<typeof casesQuery>;
export type CaseList = z.output<typeof caseList>;
export type CaseVersion = z.output<typeof caseVersion>;
export type CaseChangeKind = CaseVersion["change"];
export type CaseDetail = z.output<typeof caseDetail>;
export type NewCase = z.output<typeof newCase>;
export type CaseEdit = z.output<typeof caseEdit>;
export type CaseFormat = (typeof CASE_FORMATS)[number];
export type ExportNote = z.output<typeof exportNote>;
export type ExportPreview = z.output<typeof exportPreview>;
export type CaseSet = z.output<typeof caseSet>;
export type CaseImport = z.output<typeof caseImport>;
export type ImportReply = z.output<typeof importReply>;
export type CoverageRow = z.output<typeof coverageRow>;
export type CoverageQuery = z.output<typeof coverageQuery>;
export type CoverageList = z.output<typeof coverageList>;
