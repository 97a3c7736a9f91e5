import type { ChangedCase, DifferenceQuery, RunDifference } from "@/core/api/eval-runs";
import type { CaseResult, EvalRun } from "@/core/eval-run";
import type { CaseChange } from "@/core/eval-scores";
import { Refusal } from "@/core/refusal";
import { compareRuns } from "@/evals/scoring";
import type { ReportContext } from "../period";
import { baselineRunId, previousRunId, requireRun } from "./runs";

const byId = (run: EvalRun) => new Map(run.results.map((result) => [result.case_id, result]));

const loadedIn = (result: CaseResult | undefined) => [
  ...new Set([...(result?.attempts ?? []), ...(result?.rechecks ?? [])].flatMap(({ loaded }) => loaded)),
];

export function getRunDifference({ tables }: ReportContext, query: DifferenceQuery): RunDifference {
  const later = requireRun(tables, query.run);
  const baselineId =
    query.baseline ?? (query.against === "gate" ? baselineRunId : previousRunId)(tables, later.run);
  if (!baselineId)
    throw new Refusal(404, "no_baseline", "No earlier run has the same agent and mode. Name a baseline.");
  const earlier = requireRun(tables, baselineId);
  const comparison = compareRuns(earlier.run, later.run);
  const [was, is] = [byId(earlier.run), byId(later.run)];

  const rowsOf = (change: ChangedCase["change"], changes: CaseChange[]) =>
    changes.map(
      ({ case_id, before, after }): ChangedCase => ({
        case_id,
        prompt: is.get(case_id)?.prompt ?? "",
        change,
        expected_skills: is.get(case_id)?.expected_skills ?? [],
        before: { ...before, loaded: loadedIn(was.get(case_id)) },
        after: { ...after, loaded: loadedIn(is.get(case_id)) },
      }),
    );
  return {
    baseline: earlier.summary,
    run: later.summary,
    comparison,
    cases: [
      ...rowsOf("regressed", comparison.regressions),
      ...rowsOf("fixed", comparison.fixes),
      ...rowsOf("unsteady", comparison.unsteady),
    ],
  };
}
