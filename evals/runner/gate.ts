import type { EvalRun } from "@/core/eval-run";
import type { RunComparison, RunScores } from "@/core/eval-scores";
import { counted } from "@/core/wording";
import { compareRuns, scoreRun } from "../scoring";

export const MEASURES = {
  pass_rate: "Pass rate",
  accuracy: "Retrieval accuracy",
  recall: "Recall",
  precision: "Precision",
  checks: "Checks",
} as const;

export type Measure = keyof typeof MEASURES;

export interface GateRules {
  thresholds: Partial<Record<Measure, number>>;
  baseline?: EvalRun;
  failOnFlaky?: boolean;
}

export interface Gate {
  /** error: the run cannot say whether the library is good. */
  status: "passed" | "failed" | "error";
  /** Skill names stand between backticks. */
  reasons: string[];
}

/** All that is known of a run; what `--json` prints. */
export interface Verdict {
  gate: Gate;
  scores: RunScores;
  comparison: RunComparison | null;
  run: EvalRun;
}

export const percent = (share: number, digits = 1): string => `${Number((share * 100).toFixed(digits))}%`;

function describeShortfall(measure: Measure, rate: number, least: number): string {
  const digits = percent(rate) === percent(least) ? 4 : 1;
  return `${MEASURES[measure]} is ${percent(rate, digits)}, under ${percent(least, digits)}`;
}

export function applyGate(run: EvalRun, rules: GateRules, stopped?: string): Verdict {
  const scores = scoreRun(run);
  const comparison = rules.baseline ? compareRuns(rules.baseline, run) : null;
  const { total, failed, flaky, error } = scores.cases;
  const thresholds = Object.entries(rules.thresholds).filter(([, least]) => least !== undefined) as [
    Measure,
    number,
  ][];
  const failures = comparison?.victims.map(({ sentence }) => sentence) ?? [];
  const doubts: string[] = [];

  if (total === 0) doubts.push("No case ran");
  if (error > 0) doubts.push(`${error} of ${counted(total, "case")} had no result`);
  if (comparison?.compared === 0 && error < total) doubts.push("The baseline shares no case with this run");
  // A rate over part of the cases is not the rate that the threshold is about.
  for (const [measure, least] of error === 0 ? thresholds : []) {
    const { rate } = scores[measure];
    if (rate === null)
      doubts.push(`${MEASURES[measure]} has a threshold, but nothing in this run measures it`);
    else if (rate < least - 1e-9) failures.push(describeShortfall(measure, rate, least));
  }
  if (!comparison && thresholds.length === 0 && failed > 0)
    failures.push(`${failed} of ${counted(total, "case")} failed`);
  if (rules.failOnFlaky && flaky > 0) failures.push(`${counted(flaky, "case is", "cases are")} flaky`);

  let gate: Gate = { status: "passed", reasons: [] };
  if (stopped) gate = { status: "error", reasons: [stopped.replace(/\.$/, "")] };
  else if (failures.length > 0) gate = { status: "failed", reasons: [...failures, ...doubts] };
  else if (doubts.length > 0) gate = { status: "error", reasons: doubts };
  return {
    gate,
    scores,
    comparison,
    run: {
      ...run,
      gate: gate.status,
      ...(comparison && { regressed: comparison.regressions.length > 0, baseline_id: rules.baseline?.id }),
    },
  };
}
