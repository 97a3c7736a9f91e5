import type { CaseCheck } from "@/core/eval-case";
import type { Attempt, CaseResult } from "@/core/eval-run";
import { decidingAttempts } from "../scoring/case-verdict";
import { loadFaults } from "../scoring/load-faults";

export function describeCheck(check: CaseCheck): string {
  switch (check.type) {
    case "call_order":
      return `${check.type} "${check.first}" before "${check.second}"`;
    case "json_field":
      return `${check.type} ${check.field}${check.equals === undefined ? "" : ` = ${JSON.stringify(check.equals)}`}`;
    default:
      return `${check.type} ${JSON.stringify("path" in check ? check.path : check.text)}`;
  }
}

function faultsOf(result: CaseResult, attempt: Attempt): string[] {
  const { missed, unneeded, forbidden } = loadFaults(result, attempt.loaded);
  const instead = unneeded.length > 0 ? `, and ${unneeded.join(", ")} did` : "";
  const loads = [
    missed.length > 0 && `${missed.join(", ")} did not load${instead}`,
    forbidden.length > 0 && `${forbidden.join(", ")} must not load`,
    attempt.out_of_turns && "it ran out of turns",
  ];
  return [
    ...(attempt.forced.length === 0 ? loads.filter((fault) => typeof fault === "string") : []),
    ...attempt.checks
      .filter(({ passed }) => !passed)
      .map(({ check, detail }) => `${describeCheck(check)}: ${detail ?? "failed"}`),
  ];
}

/** Why a case did not pass, each cause once. */
export function whyNotPassed(result: CaseResult): string[] {
  const deciding = decidingAttempts(result);
  const causes =
    deciding.length > 0
      ? deciding.filter(({ status }) => status === "failed").flatMap((attempt) => faultsOf(result, attempt))
      : result.attempts.flatMap(({ error }) => error ?? []);
  return [...new Set(causes)];
}
