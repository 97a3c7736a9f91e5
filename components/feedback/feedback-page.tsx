"use client";

import { useState } from "react";
import type { TriageQueue } from "@/core/api/triage";
import { useWorkspace } from "../data/workspace";
import { useUrlFilters } from "../filters/url-filters";
import { useLinks } from "../filters/use-links";
import { ReportPage } from "../shell/report-page";
import { Button, buttonStyle } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { plural } from "../ui/format-numbers";
import { InlineCommand } from "../ui/inline-command";
import { Link } from "../ui/link";
import { Loaded } from "../ui/loaded";
import { FeedbackCard } from "./feedback-card";
import { FeedbackTabs } from "./feedback-tabs";
import { ImportButton } from "./import-button";
import { QueueList } from "./queue-list";
import { QueueChips, QueueToolbar } from "./queue-toolbar";
import { useQueue, useQueueFilters, useTriageHealth } from "./use-feedback";
import { useQueueKeys } from "./use-queue-keys";
import { useTriage } from "./use-triage";

export function FeedbackPage() {
  const { has_events } = useWorkspace();
  return (
    <>
      <ReportPage
        title="Feedback"
        lead="What went wrong, and which eval case it becomes."
        needs="events"
        chips={<QueueChips />}
      >
        <Queue />
      </ReportPage>
      {!has_events && (
        <div className="flex items-center justify-center text-muted text-xs">
          Feedback in a spreadsheet? <ImportButton />
        </div>
      )}
    </>
  );
}

function Queue() {
  const [{ status, kind, item }] = useQueueFilters();
  const queue = useQueue();
  const health = useTriageHealth().data;
  // While other filters' items are on their way, the old ones stay, and take no keys.
  const [view, setView] = useState({ key: queue.csv, status: item ? undefined : status });
  if (!queue.outdated && view.key !== queue.csv)
    setView({ key: queue.csv, status: item ? undefined : status });
  const triage = useTriage({ ...view, items: queue.data?.items ?? [] });
  useQueueKeys(triage, !queue.outdated);
  return (
    <>
      <FeedbackTabs current="queue" backlog={health?.backlog} health={health} />
      {!item && <QueueToolbar queue={queue} />}
      <Loaded report={queue} height={520}>
        {(data) =>
          triage.selected ? (
            <div className="grid items-start gap-4 md:grid-cols-[minmax(0,2fr)_minmax(0,3fr)] xl:grid-cols-[24rem_minmax(0,1fr)]">
              <QueueList triage={triage} loadMore={queue.loadMore} />
              <FeedbackCard item={triage.selected} triage={triage} people={data.assignees} />
            </div>
          ) : (
            <div className="card">
              {queue.loadMore ? (
                <EmptyState kind="no-data" title="Fetching the next items…" />
              ) : (
                <EmptyQueue queue={data} />
              )}
            </div>
          )
        }
      </Loaded>
      {status === "open" && kind === "reported" && !!queue.data?.open_outside_period && (
        <ShowEveryDay count={queue.data.open_outside_period} />
      )}
    </>
  );
}

function ShowEveryDay({ count }: { count: number }) {
  const [, change] = useUrlFilters();
  const { first_day, last_day, today } = useWorkspace();
  const to = last_day && last_day > today ? last_day : today;
  return (
    <Button
      variant="quiet"
      className="-mt-2 w-fit"
      onClick={() => change({ range: null, from: first_day, to })}
    >
      Include {plural(count, "open item")} outside this period
    </Button>
  );
}

function QueueDone({ hasCases }: { hasCases: boolean }) {
  const next = (
    <Link href={useLinks().page("/evals")} className={buttonStyle("primary")}>
      Export and run the cases
    </Link>
  );
  return <EmptyState kind="all-clear" title="Nothing left to triage" action={hasCases && next} />;
}

function EmptyQueue({ queue }: { queue: TriageQueue }) {
  const [{ status, kind, group: _, ...narrowing }] = useQueueFilters();
  if (narrowing.item) return <EmptyState kind="no-match" title="No feedback has that id" />;
  if (Object.values(narrowing).some(Boolean))
    return <EmptyState kind="no-match" title="Nothing matches these filters" />;
  if (Object.values(queue.statuses).some(Boolean)) {
    if (status === "open") return <QueueDone hasCases={queue.statuses.promoted > 0} />;
    return <EmptyState kind="no-match" title={`Nothing has been ${status}`} />;
  }
  if (kind === "suspect") {
    return (
      <EmptyState kind="all-clear" title="No suspects in this period">
        A task is one when a person typed a skill right after it, or interrupted it right after a load.
      </EmptyState>
    );
  }
  return (
    <EmptyState kind="no-data" title="No feedback here">
      Rate a task with <code className="text-xs">/rate good</code> in Claude Code, or{" "}
      <InlineCommand asWritten>rate good</InlineCommand> beside any connected agent. A{" "}
      <code className="text-xs">feedback</code> event or an imported spreadsheet joins this queue too.
    </EmptyState>
  );
}
