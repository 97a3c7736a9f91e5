import { Check, CircleAlert, type LucideIcon, Shuffle, Wrench, X } from "lucide-react";
import type { CaseState } from "@/core/api/cases";
import type { RunSummary } from "@/core/api/eval-runs";
import type { EvalRun } from "@/core/eval-run";
import type { CaseTally } from "@/core/eval-scores";
import { Badge, type Tone } from "../ui/badge";

export const OUTCOMES = {
  passed: ["Passed", "good", Check],
  failed: ["Failed", "bad", X],
  flaky: ["Flaky", "warn", Shuffle],
  error: ["Error", "warn", CircleAlert],
  incomplete: ["Incomplete", "warn", CircleAlert],
  gate_passed: ["Gate passed", "good", Check],
  gate_failed: ["Gate failed", "bad", X],
  regressed: ["Regressed", "bad", X],
  unsteady: ["Unsteady", "warn", Shuffle],
  failing: ["Failing", "bad", X],
  passing: ["Passing", "good", Check],
  fixed: ["Fixed", "accent", Wrench],
  unrun: ["Not run", "neutral", undefined],
} satisfies Record<CaseState | string, [string, Tone, LucideIcon | undefined]>;

export const MODES: Record<EvalRun["mode"], string> = {
  library: "Whole library",
  alone: "One skill alone",
  isolation: "Isolation",
};

export function Outcome({ of }: { of: keyof typeof OUTCOMES }) {
  const [label, tone, icon] = OUTCOMES[of];
  return (
    <Badge tone={tone} icon={icon}>
      {label}
    </Badge>
  );
}

/** Where the gate and the cases disagree, it says what the terminal said. */
function outcomeOf({ status, regressed, gate }: RunSummary): keyof typeof OUTCOMES {
  if (regressed && status !== "error") return "regressed";
  if (gate === "passed" && status === "failed") return "gate_passed";
  return gate === "failed" && status === "passed" ? "gate_failed" : status;
}

export const RunOutcome = ({ run }: { run: RunSummary }) => <Outcome of={outcomeOf(run)} />;

/** A verdict, with the attempts behind it. */
export function Tally({ verdict, passed, scored, regressed }: CaseTally & { regressed?: boolean }) {
  return (
    <span className="inline-flex items-center gap-1.5 whitespace-nowrap">
      <Outcome of={regressed ? "regressed" : verdict} />{" "}
      {scored > 0 && (
        <span title="Attempts that passed" className="text-muted text-xs tabular-nums">
          {passed} of {scored}
        </span>
      )}
    </span>
  );
}
