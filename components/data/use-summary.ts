import type { Summary } from "@/core/api/summary";
import { useReportFilter } from "../filters/use-report-filter";
import { useReport } from "./use-report";
import { useWorkspace } from "./workspace";

export const useSummary = () => useReport<Summary>("/summary", useReportFilter());

/** The period to compare with. There is none when it holds no task. */
export function useComparison() {
  const filter = useReportFilter();
  const { first_day } = useWorkspace();
  const { data, outdated } = useSummary();
  const period = outdated ? undefined : data?.period;
  const earlier =
    period && first_day && first_day <= period.previous_to
      ? { ...filter, from: period.previous_from, to: period.previous_to }
      : null;
  const before = useReport<Summary>("/summary", earlier);
  if (!earlier || !first_day || before.outdated || !before.data?.tasks) return null;
  return {
    filter: earlier,
    summary: before.data,
    /** False when the data starts inside that period: its rates still compare, its counts do not. */
    whole: first_day <= earlier.from,
  };
}

export type Comparison = NonNullable<ReturnType<typeof useComparison>>;
