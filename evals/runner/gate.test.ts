import { expect, test } from "vitest";
import { summariseRun } from "@/analytics/evals/summarise-run";
import { terminalReport } from "../reports/terminal";
import { needs, resultOf, runOf } from "../scoring/testing/runs";
import { applyGate } from "./gate";

const good = resultOf("good", needs("a"), ["a"], ["a"]);
const bad = resultOf("bad", needs("a"), [], []);
const flaky = resultOf("flaky", needs("a"), ["a"], []);
const broken = resultOf("broken", needs("a"), "error");
const baseline = runOf([good, bad, { ...good, case_id: "broken", case_hash: broken.case_hash }]);

test.each([
  ["every case passes", [good], {}, "passed", []],
  ["no case ran", [], {}, "error", ["No case ran"]],
  ["a case fails", [good, bad], {}, "failed", ["1 of 2 cases failed"]],
  ["a case is flaky", [flaky], {}, "passed", []],
  ["a case is flaky and must not be", [flaky], { failOnFlaky: true }, "failed", ["1 case is flaky"]],
  ["a rate meets its threshold", [good, bad], { thresholds: { recall: 0.5 } }, "passed", []],
  [
    "a rate is under its threshold",
    [good, good, bad],
    { thresholds: { recall: 0.667 } },
    "failed",
    ["Recall is 66.6667%, under 66.7%"],
  ],
  [
    "a threshold has no rate",
    [good],
    { thresholds: { checks: 0 } },
    "error",
    [expect.stringContaining("nothing in this run")],
  ],
  [
    "errors hide part of a rate",
    [good, broken],
    { thresholds: { recall: 1 } },
    "error",
    ["1 of 2 cases had no result"],
  ],
  ["a case failed in the baseline too", [good, bad], { baseline }, "passed", []],
  [
    "a case of the baseline has no result",
    [good, broken],
    { baseline },
    "error",
    ["1 of 2 cases had no result"],
  ],
  [
    "the baseline has other cases",
    [flaky],
    { baseline },
    "error",
    [expect.stringContaining("shares no case")],
  ],
])("when %s", (_, results, rules, status, reasons) => {
  expect(applyGate(runOf(results), { thresholds: {}, ...rules }).gate).toEqual({ status, reasons });
});

test("a gate that passes beside a failing case says why, and the run keeps its verdict", () => {
  const verdict = applyGate(runOf([good, bad]), { baseline, thresholds: {} });
  expect(verdict.run).toMatchObject({ gate: "passed", baseline_id: baseline.id });
  expect(summariseRun(verdict.run)).toMatchObject({ gate: "passed", status: "failed" });
  expect(terminalReport(verdict)).toMatch(
    /The gate passed:\n {2}- 1 case fails, but none got worse since the baseline/,
  );
  const withNew = applyGate(runOf([good, { ...bad, case_id: "new" }]), { baseline, thresholds: {} });
  expect(terminalReport(withNew)).toContain("none got worse: a new or edited case cannot");
});

test("the report tells rechecks from scored attempts, and shows a line feed in a check", () => {
  const checks = [{ check: { type: "output_contains", text: "totals\n" }, passed: false, detail: null }];
  const attempts = bad.attempts.map((attempt) => ({ ...attempt, checks }));
  const report = terminalReport(
    applyGate(runOf([{ ...bad, attempts, rechecks: attempts }]), { thresholds: {} }),
  );
  expect(report).toContain("4 attempts. 2 are rechecks, left out of the scores.");
  expect(report).toContain('output_contains "totals\\n"');
});
