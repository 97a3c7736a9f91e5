import { formatDay, parseDay } from "@/core/days";
import { useWorkspace } from "../data/workspace";
import { Button } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { formatPeriod } from "../ui/format-dates";
import { DEFAULT_RANGE, isNarrowed, NO_NARROWING, RANGE_DAYS, useUrlFilters } from "./url-filters";
import { useReportFilter } from "./use-report-filter";

/** Says why the filters leave no task, and offers the way back to the data. */
export function NoTasks() {
  const [filters, change] = useUrlFilters();
  const { from, to } = useReportFilter();
  const { first_day, last_day, today } = useWorkspace();
  if (!first_day || !last_day) return <EmptyState kind="no-data" title="No tasks yet" />;

  if (isNarrowed(filters) && first_day <= to && from <= last_day) {
    return (
      <EmptyState
        kind="no-match"
        title="No tasks match these filters"
        action={<Button onClick={() => change(NO_NARROWING)}>Clear filters</Button>}
      >
        Loosen a filter, or choose a longer period.
      </EmptyState>
    );
  }

  const start = formatDay(Math.max(parseDay(first_day), parseDay(last_day) - RANGE_DAYS[DEFAULT_RANGE] + 1));
  return (
    <EmptyState
      kind="no-match"
      title="No tasks in this period"
      action={
        <Button variant="primary" onClick={() => change({ range: null, from: start, to: last_day })}>
          Show {formatPeriod(start, last_day, today)}
        </Button>
      }
    >
      Your data covers {formatPeriod(first_day, last_day, today)}.
    </EmptyState>
  );
}
