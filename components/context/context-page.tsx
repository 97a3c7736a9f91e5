"use client";

import type { ContextReport, ContextRow } from "@/core/api/context";
import { InlineBar } from "../charts/inline-bar";
import { ReportPage } from "../shell/report-page";
import { useNoListings } from "../sources/use-sources";
import { type Column, Detail } from "../ui/data-table";
import { EmptyState } from "../ui/empty-state";
import { ContextShare, costTasks, Estimate } from "../ui/estimate";
import { formatCompact, formatCount, plural } from "../ui/format-numbers";
import { CsvLink } from "../ui/link";
import { ListTable } from "../ui/list-table";
import { Loaded } from "../ui/loaded";
import { Toolbar, Total } from "../ui/panel";
import { SkillName } from "../ui/skill-name";
import { Stat, Stats } from "../ui/stat";
import { Count, TasksLink } from "../ui/tasks-link";
import { Unknown } from "../ui/unknown";
import { ShareByDay } from "./share-by-day";
import { useContextReport } from "./use-context-report";

const partColumn = (header: string, part: "listing" | "body"): Column<ContextRow> => ({
  header,
  term: `${part}_tokens`,
  width: 140,
  numeric: true,
  cell: (row) => (
    <>
      <Estimate
        unit="share"
        value={row[`${part}_share`]}
        tasks={{ skill: row.skill, relation: part === "listing" ? "offered" : "in_context", has: "usage" }}
      />
      {!!row[`${part}_tokens`] && (
        <Detail>
          <Estimate unit="tokens" value={row[`${part}_tokens`]} /> tokens
        </Detail>
      )}
    </>
  ),
});

const columns = (largest: number, noListings: boolean): Column<ContextRow>[] => [
  {
    header: "Skill",
    width: 230,
    grows: true,
    cell: (row) => (
      <div className="grid h-9 grid-cols-1 content-center gap-1.5">
        <SkillName name={row.skill} />
        <InlineBar max={largest} value={row.listing_share} rest={row.body_share} />
      </div>
    ),
  },
  {
    header: "Share",
    term: "context_share",
    width: 124,
    numeric: true,
    cell: (row) => <ContextShare cost={row} tasks={costTasks(row.skill, row.offered)} />,
  },
  partColumn("Listing", "listing"),
  partColumn("Body", "body"),
  {
    header: "In context",
    term: "in_context",
    width: 130,
    numeric: true,
    cell: (row) => (
      <Count value={row.in_context} noun="task" tasks={{ skill: row.skill, relation: "in_context" }} />
    ),
  },
  {
    header: "Name only",
    term: "name_only",
    width: 150,
    numeric: true,
    cell: ({ skill, offered, offered_name_only }) =>
      noListings ? (
        <Unknown />
      ) : (
        <>
          <Count value={offered_name_only} tasks={{ skill, relation: "name_only" }} />
          {offered_name_only > 0 && (
            <Detail>
              of <Count value={offered} tasks={{ skill, relation: "offered" }} /> offered
            </Detail>
          )}
        </>
      ),
  },
];

export function ContextPage() {
  return (
    <ReportPage title="Context" lead="Which skills take how much of the model’s input.">
      <ContextUse />
    </ReportPage>
  );
}

function ContextUse() {
  const context = useContextReport();
  const noListings = useNoListings();
  const largest = Math.max(
    0,
    ...(context.data?.items ?? []).map((row) => (row.listing_share ?? 0) + (row.body_share ?? 0)),
  );
  return (
    <>
      <section aria-label="All skills together" className="card">
        <Loaded report={context} height={370}>
          {(report) => <Totals report={report} />}
        </Loaded>
      </section>
      {!!context.data?.total && (
        <>
          <Toolbar end={<CsvLink href={context.csv} of="context by skill" />}>
            <Total>
              {plural(context.data.total, "skill")}
              {context.data.skills_without_size > 0 &&
                `, ${formatCount(context.data.skills_without_size)} of unknown size`}
            </Total>
          </Toolbar>
          <div className="card">
            <ListTable
              label="Context by skill"
              report={context}
              columns={columns(largest, noListings)}
              rowKey={(row) => row.skill}
              empty={null}
            />
          </div>
        </>
      )}
    </>
  );
}

function Totals({ report }: { report: ContextReport }) {
  if (report.tasks_with_usage === 0) {
    return (
      <EmptyState kind="not-measured" title="Context is not measured">
        No task in this period reported its usage. Send <code className="text-xs">model_calls</code> and{" "}
        <code className="text-xs">input_tokens</code> with <code className="text-xs">task.ended</code>.
      </EmptyState>
    );
  }
  const share = (value: number | null) => (
    <Estimate unit="share" value={value} atLeast={report.skills_without_size > 0} tasks={{ has: "usage" }} />
  );
  return (
    <>
      <Stats className="md:grid-cols-4">
        <Stat
          label="Listing"
          term="listing_tokens"
          value={share(report.listing_share)}
          detail="of input, loaded or not"
        />
        <Stat
          label="Bodies"
          term="body_tokens"
          value={share(report.body_share)}
          detail="of input, once loaded"
        />
        <Stat
          label="Input tokens"
          term="input_tokens"
          value={
            report.input_tokens === null ? (
              <Unknown />
            ) : (
              <TasksLink tasks={{ has: "usage" }}>{formatCompact(report.input_tokens)}</TasksLink>
            )
          }
          detail="cached ones included"
        />
        <Stat
          label="Tasks with usage"
          term="usage"
          value={formatCount(report.tasks_with_usage)}
          detail={
            <>
              <Count value={report.tasks_with_usage} tasks={{ has: "usage" }} /> of{" "}
              <Count value={report.tasks} noun="task" tasks={{}} />
            </>
          }
        />
      </Stats>
      <ShareByDay />
    </>
  );
}
