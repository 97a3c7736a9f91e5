import type { List } from "@/core/api/common";
import type { PruneReport, PruneVerdict } from "@/core/api/prune";
import type {
  Changes,
  DecisionRequest,
  FollowUp,
  LogEntry,
  ReviewQuery,
  ReviewQueue,
} from "@/core/api/weekly-review";
import { withParams, write } from "../data/client";
import { usePagedReport, useReport } from "../data/use-report";
import { useReportFilter } from "../filters/use-report-filter";

export const usePrune = (verdict: PruneVerdict | null) =>
  usePagedReport<PruneReport>("/prune", { ...useReportFilter(), verdict, limit: 250 });

export const useReviewQueue = (query: Pick<ReviewQuery, "status" | "skill" | "limit"> = {}) =>
  useReport<ReviewQueue>("/review", { ...useReportFilter(), ...query });

export const useChanges = (restoring?: string) =>
  useReport<Changes>("/review/changes", restoring ? { skill: restoring, restore: true } : {});

export const useFollowUp = () => useReport<List<FollowUp>>("/review/follow-up", {});

export const useDecisionLog = () => usePagedReport<List<LogEntry>>("/review/decisions", {});

/** The decision that stands on each skill, among the latest thousand. */
export function useStandingDecisions(): Map<string, LogEntry> {
  const entries = useReport<List<LogEntry>>("/review/decisions", { limit: 1_000 }).data?.items ?? [];
  const standing = entries.filter(({ action, undone }) => action !== "undo" && !undone);
  return new Map(standing.reverse().map((entry) => [entry.skill, entry]));
}

/** Sends the filters along, so that the evidence that is logged is the evidence that was shown. */
export function useSendDecision() {
  const filter = useReportFilter();
  return (request: DecisionRequest) =>
    write<LogEntry>("POST", withParams("/review/decisions", filter), request);
}
