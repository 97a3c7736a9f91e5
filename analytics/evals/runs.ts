import type { List } from "@/core/api/common";
import type { RunDetail, RunSummary, RunsQuery } from "@/core/api/eval-runs";
import type { EvalRun } from "@/core/eval-run";
import { Refusal } from "@/core/refusal";
import type { Tables } from "@/db/store";
import { scoreRun, tallyCase } from "@/evals/scoring";
import { pageOf, SHORT_PAGE } from "../paging";
import type { ReportContext } from "../period";

export const noSuchRun = () => new Refusal(404, "not_found", "No run has that id.");

export function requireRun({ evalRuns }: Tables, id: string): { run: EvalRun; summary: RunSummary } {
  const [run, summary] = [evalRuns.get(id), evalRuns.summaryOf(id)];
  if (!run || !summary) throw noSuchRun();
  return { run, summary };
}

const measuredBefore = ({ evalRuns }: Tables, { mode, agent, ended_at }: EvalRun) =>
  evalRuns
    .summaries({ mode, agent, before: Date.parse(ended_at) }, SHORT_PAGE)
    .filter(({ status }) => status !== "error");

export const previousRunId = (tables: Tables, run: EvalRun): string | null =>
  measuredBefore(tables, run)[0]?.id ?? null;

/** Beside the run before it, a red job that was run again would show no change. */
export function baselineRunId(tables: Tables, run: EvalRun): string | null {
  if (run.baseline_id && tables.evalRuns.summaryOf(run.baseline_id)) return run.baseline_id;
  return measuredBefore(tables, run).find(({ regressed }) => !(regressed && run.regressed))?.id ?? null;
}

/** Newest first. */
export function getRuns({ tables: { evalRuns } }: ReportContext, query: RunsQuery): List<RunSummary> {
  const positions = Array.from({ length: evalRuns.count(query) }, (_, position) => position);
  const page = pageOf(positions, query, SHORT_PAGE);
  return { ...page, items: evalRuns.summaries(query, page.items.length, page.items[0]) };
}

export function getRun({ tables }: ReportContext, { id }: { id: string }): RunDetail {
  const { run, summary } = requireRun(tables, id);
  return {
    summary,
    run,
    scores: scoreRun(run),
    tallies: run.results.map(tallyCase),
    previous_id: previousRunId(tables, run),
    baseline_id: baselineRunId(tables, run),
  };
}
