import type { PairsReport } from "@/core/api/pairs";
import { usePagedReport } from "../data/use-report";
import { useReportFilter } from "../filters/use-report-filter";

export const usePairs = (skill?: string) =>
  usePagedReport<PairsReport>("/pairs", { ...useReportFilter(), skill, limit: 100 });
