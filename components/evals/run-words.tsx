import type { RunSummary } from "@/core/api/eval-runs";
import { formatCount, plural } from "../ui/format-numbers";
import { Instant } from "../ui/time";
import { MODES } from "./badges";

/** "11 of 14 cases pass; 2 fail, 1 is flaky". A case with no result is in neither number. */
export function headlineOf({ cases: { total, passed, failed, flaky, error } }: RunSummary): string {
  if (error === total)
    return total === 0 ? "The run had no cases" : "The agent gave no result, so nothing was measured";
  const rest = [
    failed > 0 && plural(failed, "fails", "fail"),
    flaky > 0 && plural(flaky, "is flaky", "are flaky"),
    error > 0 && `${formatCount(error)} more gave no result`,
  ].filter(Boolean);
  const passing = `${formatCount(passed)} of ${plural(total - error, "case")} ${passed === 1 || total - error === 1 ? "passes" : "pass"}`;
  return rest.length > 0 ? `${passing}; ${rest.join(", ")}` : passing;
}

export function RunSetup({ run }: { run: RunSummary }) {
  const agent = [run.agent, run.agent_version].filter(Boolean).join(" ");
  return (
    <span className="wrap-anywhere">
      <Instant value={run.ended_at} /> · {[MODES[run.mode], agent, run.model].filter(Boolean).join(" · ")}
    </span>
  );
}

/** A UUID's first group is enough to tell runs apart. */
export const titleOf = ({ label, id }: RunSummary): string =>
  label ?? `Run ${id.replace(/^([\da-f]{8})(?:-[\da-f]{4}){3}-[\da-f]{12}$/, "$1")}`;
