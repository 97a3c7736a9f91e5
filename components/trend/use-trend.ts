import type { List } from "@/core/api/common";
import type { LatencyBar, TrendDay } from "@/core/api/summary";
import type { Params } from "../data/client";
import { useReport } from "../data/use-report";
import { useReportFilter } from "../filters/use-report-filter";

export const useTrend = (filter: Params | undefined, skill?: string) =>
  useReport<List<TrendDay>>("/trend", filter ? { ...filter, skill } : null);

export const useLatency = (skill?: string) =>
  useReport<List<LatencyBar>>("/latency", { ...useReportFilter(), skill });
