import type { ReactNode } from "react";
import { useSummary } from "../data/use-summary";
import { useWorkspace } from "../data/workspace";
import { FilterChips, FilterMenu } from "../filters/filter-menu";
import { NoTasks } from "../filters/no-tasks";
import { PeriodPicker } from "../filters/period-picker";
import { FirstEvent } from "./first-event";
import { PageHeader, type PageHeaderProps } from "./page-header";

interface ReportPageProps extends Omit<PageHeaderProps, "actions"> {
  /** The content means something even in a period with no tasks. */
  standsWithoutTasks?: boolean;
  /** The content ignores the period, so none is shown. */
  timeless?: boolean;
  /** The page's own filters, shown beside the shared ones. */
  chips?: ReactNode;
  children: ReactNode;
}

/** The frame of every page that the filters apply to. */
export function ReportPage({ standsWithoutTasks, timeless, chips, children, ...header }: ReportPageProps) {
  const { has_events, first_day } = useWorkspace();
  const needsTasks = !standsWithoutTasks && !timeless;
  if (!has_events || (needsTasks && !first_day)) {
    return (
      <>
        <PageHeader {...header} />
        <FirstEvent />
      </>
    );
  }
  return (
    <>
      <PageHeader
        {...header}
        actions={
          <>
            {!timeless && <PeriodPicker />}
            <FilterMenu />
          </>
        }
      />
      <div className="-mt-1 flex flex-wrap gap-2 empty:hidden">
        <FilterChips />
        {chips}
      </div>
      {needsTasks ? <IfAnyTasks>{children}</IfAnyTasks> : children}
    </>
  );
}

function IfAnyTasks({ children }: { children: ReactNode }) {
  if (useSummary().data?.tasks !== 0) return children;
  return (
    <div className="card py-10">
      <NoTasks />
    </div>
  );
}
