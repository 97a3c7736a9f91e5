"use client";

import { parseAsStringLiteral, useQueryStates } from "nuqs";
import { useHotkeys } from "react-hotkeys-hook";
import type { FeedbackStatus } from "@/core/api/feedback";
import { useWorkspace } from "../data/workspace";
import { useSkillFilter } from "../filters/skill-filter";
import { useUrlFilters } from "../filters/url-filters";
import { ReportPage } from "../shell/report-page";
import { Button } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { plural } from "../ui/format-numbers";
import { CsvLink } from "../ui/link";
import { Loaded } from "../ui/loaded";
import { Toolbar } from "../ui/panel";
import { Segmented } from "../ui/segmented";
import { FeedbackCard } from "./feedback-card";
import { QueueList } from "./queue-list";
import { STATUS_LABELS } from "./status-labels";
import { useFeedback } from "./use-feedback";
import { useTriage } from "./use-triage";

const STATUSES = Object.keys(STATUS_LABELS) as FeedbackStatus[];

const PARAMS = {
  status: parseAsStringLiteral(STATUSES).withDefault("open"),
  rating: parseAsStringLiteral(["any", "bad", "good"] as const).withDefault("any"),
};

export function FeedbackPage() {
  const { skill, chip } = useSkillFilter();
  return (
    <ReportPage title="Feedback" lead="What went wrong, and which eval case it becomes." chips={chip}>
      <Queue skill={skill} />
    </ReportPage>
  );
}

function Queue({ skill }: { skill: string | undefined }) {
  const [{ status, rating }, change] = useQueryStates(PARAMS, { history: "push" });
  const feedback = useFeedback({ status, rating: rating === "any" ? undefined : rating, skill });
  // While another tab's items are on their way, the old tab's stay.
  const listed = feedback.data?.items ?? [];
  const triage = useTriage(listed, (feedback.outdated && listed[0]?.status) || status);
  useHotkeys("j", () => triage.move(1));
  useHotkeys("k", () => triage.move(-1));
  useHotkeys("u", triage.undo);
  return (
    <>
      <Toolbar end={<CsvLink href={feedback.csv} of="feedback" />}>
        <Segmented
          label="Status"
          value={status}
          onChange={(value) => change({ status: value })}
          options={STATUSES.map((value) => ({
            value,
            label: STATUS_LABELS[value],
            count: feedback.data?.statuses[value],
          }))}
        />
        <Segmented
          label="Rating"
          value={rating}
          onChange={(value) => change({ rating: value })}
          options={[
            { value: "any", label: "Any rating" },
            { value: "bad", label: "Bad" },
            { value: "good", label: "Good" },
          ]}
        />
        {status === "open" && !!feedback.data?.open_outside_period && (
          <ShowEveryDay count={feedback.data.open_outside_period} />
        )}
      </Toolbar>
      <Loaded report={feedback} height={520}>
        {({ statuses }) =>
          triage.selected ? (
            <div className="grid items-start gap-4 md:grid-cols-[minmax(0,2fr)_minmax(0,3fr)] xl:grid-cols-[24rem_minmax(0,1fr)]">
              <QueueList triage={triage} loadMore={feedback.loadMore} />
              <FeedbackCard key={triage.selected.id} item={triage.selected} triage={triage} />
            </div>
          ) : (
            <div className="card py-10">
              <EmptyQueue status={status} anyFeedback={Object.values(statuses).some(Boolean)} />
            </div>
          )
        }
      </Loaded>
    </>
  );
}

function ShowEveryDay({ count }: { count: number }) {
  const [, change] = useUrlFilters();
  const { first_day, last_day, today } = useWorkspace();
  const to = last_day && last_day > today ? last_day : today;
  return (
    <Button variant="quiet" onClick={() => change({ range: null, from: first_day, to })}>
      Include {plural(count, "open item")} outside this period
    </Button>
  );
}

function EmptyQueue({ status, anyFeedback }: { status: FeedbackStatus; anyFeedback: boolean }) {
  if (!anyFeedback) {
    return (
      <EmptyState kind="no-data" title="No feedback here">
        Send a <code className="text-xs">feedback</code> event with a task’s id and a rating, and it joins
        this queue.
      </EmptyState>
    );
  }
  if (status === "open") return <EmptyState kind="all-clear" title="Nothing left to triage" />;
  return <EmptyState kind="no-match" title={`Nothing has been ${status}`} />;
}
