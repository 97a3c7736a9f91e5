import { useMemo } from "react";
import type { ErrorGroup } from "@/core/api/errors";
import { calendarFor, parseDay } from "@/core/days";
import { useWorkspace } from "../data/workspace";
import { useReportFilter } from "../filters/use-report-filter";

/** A cause is new when it began in this period, and earlier data could have shown it. */
export function useIsNew() {
  const { from } = useReportFilter();
  const { first_day, time_zone } = useWorkspace();
  const start = useMemo(() => calendarFor(time_zone).startOf(parseDay(from)), [time_zone, from]);
  return (group: ErrorGroup) =>
    first_day !== null && first_day < from && Date.parse(group.first_seen) >= start;
}
