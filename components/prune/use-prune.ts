import type { PruneReport, PruneVerdict } from "@/core/api/prune";
import { usePagedReport } from "../data/use-report";
import { useReportFilter } from "../filters/use-report-filter";

export const usePrune = (verdict: PruneVerdict | null) =>
  usePagedReport<PruneReport>("/prune", { ...useReportFilter(), verdict, limit: 250 });
