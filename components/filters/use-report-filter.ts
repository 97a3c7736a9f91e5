import { formatDay, parseDay } from "@/core/days";
import { useWorkspace } from "../data/workspace";
import { DEFAULT_RANGE, RANGE_DAYS, useUrlFilters } from "./url-filters";

/** The URL's filters as the API takes them: a preset becomes two dates. */
export function useReportFilter() {
  const [{ range, from, to, ...narrowing }] = useUrlFilters();
  const { today } = useWorkspace();
  const last = to ?? today;
  const first = from ?? formatDay(parseDay(last) - RANGE_DAYS[range ?? DEFAULT_RANGE] + 1);
  return { from: first, to: last, ...narrowing };
}
