import { shorten } from "@/catalog/safe-text";
import { groupBy } from "@/core/collections";
import { countRechecks } from "@/core/eval-run";
import type { CaseTally, EvalRate } from "@/core/eval-scores";
import { counted } from "@/core/wording";
import { MEASURES, type Measure, percent, type Verdict } from "../runner/gate";
import { tallyCase } from "../scoring";
import { describeCheck, whyNotPassed } from "./describe-case";

/** A table of the report. Every cell is plain text, which each format escapes in its own way. */
export interface Section {
  title: string;
  head: string[];
  rows: string[][];
}

const MOST_ROWS = 30;
const CELL_LENGTH = 240;

export const HEADLINES = {
  passed: "The gate passed",
  failed: "The gate failed",
  error: "The run has no verdict",
};

/** Why the gate failed or has no verdict; or why it passed, though a case failed. */
export function reasonsOf({ run, gate, scores, comparison }: Verdict): string[] {
  if (gate.status !== "passed" || scores.cases.failed === 0) return gate.reasons;
  const failed = run.results.filter((result) => tallyCase(result).verdict === "failed");
  const isOneNew = comparison?.not_compared.some(
    ({ case_id, reason }) => reason !== "error" && failed.some((result) => result.case_id === case_id),
  );
  const since = isOneNew ? ": a new or edited case cannot" : " since the baseline";
  const why = comparison ? `none got worse${since}` : "every threshold is met";
  return [`${counted(scores.cases.failed, "case fails", "cases fail")}, but ${why}`];
}

const rateOf = ({ rate, hits, samples }: EvalRate) =>
  rate === null ? "not measured" : `${percent(rate)} (${hits} of ${samples})`;
const rangeOf = ({ interval }: EvalRate) =>
  interval?.map((end) => `${Math.round(end * 100)}%`).join(" to ") ?? "";
const passesOf = ({ passed, scored }: CaseTally) => (scored === 0 ? "no result" : `${passed} of ${scored}`);

export function overview({ run, scores }: Verdict): string {
  const { total, passed, failed, flaky, error } = scores.cases;
  const agent = [run.agent, run.agent_version, run.model && `(${run.model})`].filter(Boolean).join(" ");
  const errors = scores.errors > 0 ? `, of which ${scores.errors} had no result and count in no rate` : "";
  const rechecks = countRechecks(run);
  const again =
    rechecks > 0 ? ` ${counted(rechecks, "is a recheck", "are rechecks")}, left out of the scores.` : "";
  const cost = scores.cost_usd === null ? "The cost is unknown." : `About $${scores.cost_usd.toFixed(2)}.`;
  return `${counted(total, "case")} on ${agent}: ${passed} passed, ${failed} failed, ${flaky} flaky, ${error} with no result. ${counted(scores.attempts, "attempt")}${errors}.${again} ${cost}`;
}

function caseSections({ run, comparison }: Verdict): Section[] {
  const regressed = new Set(comparison?.regressions.map(({ case_id }) => case_id));
  const attempts = run.results.flatMap((result) => [...result.attempts, ...(result.rechecks ?? [])]);
  const errors = groupBy(
    attempts.flatMap(({ error }) => error ?? []),
    (error) => error,
  );
  return [
    {
      title: "Cases that did not pass",
      head: ["Case", "Verdict", "Passed", "Why"],
      rows: run.results
        .map((result) => ({ result, tally: tallyCase(result), isNew: regressed.has(result.case_id) }))
        .filter(({ tally }) => tally.verdict === "failed" || tally.verdict === "flaky")
        .sort((a, b) => Number(b.isNew) - Number(a.isNew) || a.tally.passed - b.tally.passed)
        .map(({ result, tally, isNew }) => [
          `${result.case_id}: ${shorten(result.prompt, 50)}`,
          isNew ? "regressed" : tally.verdict,
          passesOf(tally),
          whyNotPassed(result).join("; "),
        ]),
    },
    {
      title: "Errors",
      head: ["Attempts", "Error"],
      rows: [...errors].map(([error, all]) => [String(all.length), error]),
    },
    {
      title: "Checks that passed with a remark",
      head: ["Case", "Check", "Remark"],
      rows: run.results.flatMap(({ case_id, attempts: own }) => {
        const remarked = own
          .flatMap(({ checks }) => checks)
          .filter(({ passed, detail, check }) => passed && detail && check.type !== "rubric");
        return [...new Map(remarked.map(({ check, detail }) => [describeCheck(check), detail ?? ""]))].map(
          (row) => [case_id, ...row],
        );
      }),
    },
  ];
}

function baselineSection({ comparison }: Verdict): Section {
  const title = `Against the baseline (${counted(comparison?.compared ?? 0, "case")} compared)`;
  if (!comparison) return { title, head: [], rows: [] };
  const { fixes, unsteady, changed_skills, changed_setup, not_compared } = comparison;
  const moved = (label: string, changes: typeof fixes) =>
    changes.map(({ case_id, before, after }) => [
      label,
      case_id,
      `from ${passesOf(before)} to ${passesOf(after)}`,
    ]);
  const rows = [
    ...changed_setup.map(({ field, before, after }) => [
      "Setup changed",
      field,
      `from ${before ?? "unknown"} to ${after ?? "unknown"}`,
    ]),
    ...[...groupBy(not_compared, ({ reason }) => reason)].map(([reason, all]) => [
      "Not compared",
      counted(all.length, "case"),
      reason,
    ]),
    ...changed_skills.map(({ skill, changes }) => ["Skill changed", skill, changes.join(", ")]),
    ...moved("Fixed", fixes),
    ...moved("May be chance", unsteady),
  ];
  return { title, head: ["What", "Which", "How"], rows };
}

function scoreSections({ scores }: Verdict): Section[] {
  const isImperfect = ({ hits, samples }: EvalRate) => hits < samples;
  const bands = scores.by_position.filter(({ recall }) => recall.samples > 0);
  const isConfused = scores.confusion.some(({ expected, loaded }) => expected !== loaded);
  return [
    {
      title: "Skills with a miss or a stray load",
      head: ["Skill", "Recall", "Precision", "Loaded where forbidden"],
      rows: scores.skills
        .filter((it) => isImperfect(it.recall) || isImperfect(it.precision) || it.forbidden_loads.hits > 0)
        .map((it) => [it.skill, rateOf(it.recall), rateOf(it.precision), rateOf(it.forbidden_loads)]),
    },
    {
      title: "Confusion matrix",
      head: ["Needed", "Loaded", "Attempts"],
      rows: (isConfused ? scores.confusion : [])
        .toSorted(
          (a, b) =>
            Number(a.expected === a.loaded) - Number(b.expected === b.loaded) || b.attempts - a.attempts,
        )
        .map(({ expected, loaded, attempts }) => [
          expected ?? "(none)",
          loaded ?? "(none)",
          String(attempts),
        ]),
    },
    {
      title: "By position in the listing",
      head: ["Positions", "Recall", "95% interval"],
      rows: (bands.length > 1 ? bands : []).map(({ from, to, recall }) => [
        from === to ? `${from}` : `${from} to ${to}`,
        rateOf(recall),
        rangeOf(recall),
      ]),
    },
    {
      title: "Isolation: attempts that passed",
      head: ["Case", "Skills", "First alone", "Second alone", "Both", "Finding"],
      rows: scores.isolation.map((it) => [
        it.case_id,
        it.skills.join(", "),
        ...it.arms.map(passesOf),
        it.finding.replace("_", " "),
      ]),
    },
  ];
}

/** The tables that have something to say, cut to a length that a person reads. */
export function sectionsOf(verdict: Verdict): Section[] {
  const measures = (Object.entries(MEASURES) as [Measure, string][])
    .filter(([measure]) => verdict.scores[measure].samples > 0)
    .map(([measure, label]) => [label, rateOf(verdict.scores[measure]), rangeOf(verdict.scores[measure])]);
  return [
    { title: "Scores", head: ["Measure", "Rate", "95% interval"], rows: measures },
    ...caseSections(verdict),
    baselineSection(verdict),
    ...scoreSections(verdict),
  ]
    .filter(({ rows }) => rows.length > 0)
    .map(({ title, head, rows }) => ({
      title: rows.length > MOST_ROWS ? `${title}: the first ${MOST_ROWS} of ${rows.length}` : title,
      head,
      rows: rows
        .slice(0, MOST_ROWS)
        .map((row) => row.map((cell) => shorten(cell.replace(/\s+/g, " "), CELL_LENGTH))),
    }));
}
