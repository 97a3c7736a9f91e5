import type { List } from "@/core/api/common";
import type { ErrorGroup } from "@/core/api/errors";
import { usePagedReport, useReport } from "../data/use-report";
import { useReportFilter } from "../filters/use-report-filter";

export const useErrors = (skill?: string) =>
  usePagedReport<List<ErrorGroup>>("/errors", { ...useReportFilter(), skill, limit: 100 });

export const useTopErrors = (skill?: string) =>
  useReport<List<ErrorGroup>>("/errors", { ...useReportFilter(), skill, limit: 5 });
