"use client";

import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import type { SkillRow, SkillsQuery } from "@/core/api/skills";
import { Sparkline } from "../charts/sparkline";
import { useWorkspace } from "../data/workspace";
import { ReportPage } from "../shell/report-page";
import { Button } from "../ui/button";
import { type Column, Detail } from "../ui/data-table";
import { Duration } from "../ui/duration";
import { EmptyState } from "../ui/empty-state";
import { ContextShare } from "../ui/estimate";
import { plural } from "../ui/format-numbers";
import { CsvLink } from "../ui/link";
import { ListTable } from "../ui/list-table";
import { Toolbar, Total } from "../ui/panel";
import { hitRateOf, Rate } from "../ui/rate";
import { SearchBox } from "../ui/search-box";
import { SkillName } from "../ui/skill-name";
import { Count } from "../ui/tasks-link";
import { Day } from "../ui/time";
import { useSkills } from "./use-skills";

type SortKey = NonNullable<SkillsQuery["sort"]>;

const latencyColumn = (percentile: "p50" | "p95"): Column<SkillRow, SortKey> => ({
  header: percentile,
  term: "latency",
  sort: `latency_${percentile}_ms`,
  width: 102,
  numeric: true,
  cell: (row) => (
    <Duration ms={row[`latency_${percentile}_ms`]} tasks={{ skill: row.name, latency_from: 0 }} />
  ),
});

const COLUMNS: Column<SkillRow, SortKey>[] = [
  {
    header: "Skill",
    sort: "name",
    width: 150,
    grows: true,
    cell: (row) => (
      <div className="flex h-9 items-center justify-between gap-4">
        <SkillName name={row.name} />
        <span className="shrink-0 max-[87rem]:hidden">
          <Sparkline values={row.sparkline} />
        </span>
      </div>
    ),
  },
  {
    header: "Hit rate",
    term: "hit_rate",
    sort: "hit_rate",
    width: 204,
    numeric: true,
    cell: (row) => <Rate {...hitRateOf(row)} />,
  },
  {
    header: "Loads",
    term: "loads",
    sort: "loads",
    width: 116,
    numeric: true,
    cell: (row) => (
      <div className="whitespace-nowrap">
        <Count value={row.loads} tasks={{ skill: row.name }} />
        {row.automated_loads > 0 && (
          <Detail>
            <Count value={row.automated_loads} tasks={{ skill: row.name, automated: true }} /> automated
          </Detail>
        )}
      </div>
    ),
  },
  {
    header: "Failures",
    term: "failures",
    sort: "failures",
    width: 92,
    numeric: true,
    cell: (row) => <Count value={row.failures} tasks={{ skill: row.name, relation: "failed" }} />,
  },
  latencyColumn("p50"),
  latencyColumn("p95"),
  {
    header: "Context",
    term: "context_share",
    sort: "context_share",
    width: 116,
    numeric: true,
    cell: (row) => (
      <ContextShare
        cost={row}
        tasks={{ skill: row.name, relation: row.offered ? "offered" : "in_context", has: "usage" }}
      />
    ),
  },
  {
    header: "Last loaded",
    sort: "last_loaded",
    width: 112,
    numeric: true,
    cell: (row) => <Day value={row.last_loaded} />,
  },
];

const PARAMS = {
  q: parseAsString.withDefault("").withOptions({ history: "replace" }),
  sort: parseAsStringLiteral(COLUMNS.flatMap((column) => column.sort ?? [])).withDefault("loads"),
  order: parseAsStringLiteral(["asc", "desc"] as const),
};

export function SkillsPage() {
  const { first_day } = useWorkspace();
  return (
    // Before the first task, a listing alone already names skills.
    <ReportPage
      title="Skills"
      lead="How often each skill fires and fails, and what it costs."
      standsWithoutTasks={!first_day}
    >
      <Skills />
    </ReportPage>
  );
}

function Skills() {
  const [params, change] = useQueryStates(PARAMS, { history: "push" });
  const { q, sort } = params;
  const order = params.order ?? (sort === "name" ? "asc" : "desc");
  const skills = useSkills({ q: q.trim(), sort, order });
  const onSort = (key: SortKey) =>
    change({ sort: key, order: key === sort ? (order === "asc" ? "desc" : "asc") : null });
  return (
    <>
      <Toolbar
        end={
          <>
            <Total>{skills.data && plural(skills.data.total, "skill")}</Total>
            <CsvLink href={skills.csv} of="skills" />
          </>
        }
      >
        <SearchBox label="Search skills" value={q} onChange={(text) => change({ q: text })} />
      </Toolbar>
      <div className="card">
        <ListTable
          label="Skills"
          report={skills}
          columns={COLUMNS}
          rowKey={(row) => row.name}
          sorting={{ key: sort, order, onSort }}
          empty={
            q ? (
              <EmptyState
                kind="no-match"
                title={`No skill matches “${q}”`}
                action={<Button onClick={() => change({ q: null })}>Clear the search</Button>}
              />
            ) : (
              <EmptyState kind="no-data" title="No skills yet">
                A skill shows here once it is offered, loaded or asked for.
              </EmptyState>
            )
          }
        />
      </div>
    </>
  );
}
