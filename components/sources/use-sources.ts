import type { List } from "@/core/api/common";
import type { RejectionRow, SourceRow } from "@/core/api/sources";
import { LIMITS } from "@/core/limits";
import { useReport } from "../data/use-report";
import { useReportFilter } from "../filters/use-report-filter";

export const useSources = () =>
  useReport<List<SourceRow>>("/sources", { ...useReportFilter(), limit: LIMITS.pageSize });

export const useRejections = () =>
  useReport<List<RejectionRow>>("/rejections", { ...useReportFilter(), limit: 50 });

/** True when there are tasks and no source reported a listing for any: what was dropped from it is unknown. */
export function useNoListings(): boolean {
  const active = useSources().data?.items.filter(({ tasks }) => tasks > 0) ?? [];
  return active.length > 0 && active.every(({ coverage }) => coverage.listing === 0);
}
