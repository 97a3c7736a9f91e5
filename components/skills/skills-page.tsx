"use client";

import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { createContext, use } from "react";
import type { List } from "@/core/api/common";
import { type BundledSkill, REASON_LABELS } from "@/core/api/prune";
import type { SkillRow, SkillsQuery } from "@/core/api/skills";
import { Sparkline } from "../charts/sparkline";
import { useReport } from "../data/use-report";
import { useWorkspace } from "../data/workspace";
import { isNarrowed, useUrlFilters } from "../filters/url-filters";
import { useLinks } from "../filters/use-links";
import { ReportPage } from "../shell/report-page";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { type Column, Detail } from "../ui/data-table";
import { Duration } from "../ui/duration";
import { EmptyState } from "../ui/empty-state";
import { ContextShare, costTasks } from "../ui/estimate";
import { plural } from "../ui/format-numbers";
import { CsvLink, Link, MoreLink } from "../ui/link";
import { ListTable } from "../ui/list-table";
import { Notice } from "../ui/notice";
import { Toolbar, Total } from "../ui/panel";
import { hitRateOf, Rate } from "../ui/rate";
import { SearchBox } from "../ui/search-box";
import { Segmented } from "../ui/segmented";
import { Select } from "../ui/select";
import { SkillName } from "../ui/skill-name";
import { Count } from "../ui/tasks-link";
import { LastLoaded } from "./last-loaded";
import { SkillMarks } from "./skill-marks";
import { useSkills } from "./use-skills";

type SortKey = NonNullable<SkillsQuery["sort"]>;

const BundledContext = createContext<BundledSkill[] | undefined>(undefined);

function Identity({ skill }: { skill: SkillRow }) {
  const isBundled = use(BundledContext)?.some((bundled) => bundled.skill === skill.name);
  const links = useLinks();
  return (
    <div className="flex min-h-9 items-center justify-between gap-4">
      <div className="min-w-0">
        <div className="flex flex-wrap items-center gap-x-2">
          <SkillName name={skill.name} />
          <SkillMarks skill={skill} />
          {isBundled && <Badge>{REASON_LABELS.bundled}</Badge>}
          {!!skill.findings && (
            <Link
              href={links.skill(skill.name, { tab: "findings" })}
              className="-my-0.5 flex rounded-full py-0.5"
            >
              <Badge tone="warn">{plural(skill.findings, "fault")}</Badge>
            </Link>
          )}
        </div>
        {skill.description && (
          <p title={skill.description} className="truncate text-muted text-xs">
            {skill.description}
          </p>
        )}
      </div>
      {skill.loads > 0 && (
        <span className="shrink-0 max-[87rem]:hidden">
          <Sparkline values={skill.sparkline} />
        </span>
      )}
    </div>
  );
}

const COLUMNS: Column<SkillRow, SortKey>[] = [
  {
    header: "Skill",
    sort: "name",
    width: 152,
    grows: true,
    cell: (row) => <Identity skill={row} />,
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
  {
    header: "p95",
    term: "latency",
    sort: "latency_p95_ms",
    width: 104,
    numeric: true,
    cell: (row) => (
      <>
        <Duration ms={row.latency_p95_ms} tasks={{ skill: row.name, latency_from: 0 }} />
        {row.latency_p50_ms !== null && (
          <Detail>
            p50 <Duration ms={row.latency_p50_ms} />
          </Detail>
        )}
      </>
    ),
  },
  {
    header: "Context",
    term: "context_share",
    sort: "context_share",
    width: 116,
    numeric: true,
    cell: (row) => <ContextShare cost={row} tasks={costTasks(row.name, row.offered)} />,
  },
  {
    header: "Last loaded",
    sort: "last_loaded",
    width: 112,
    numeric: true,
    cell: (row) => <LastLoaded day={row.last_loaded} />,
  },
];

/** Every order, also those with no column of their own, and those whose header is off a phone's screen. */
const SORTS: Record<SortKey, string> = {
  loads: "Loads",
  hit_rate: "Hit rate",
  hits: "Hits",
  offered: "Offered",
  failures: "Failures",
  latency_p50_ms: "Latency p50",
  latency_p95_ms: "Latency p95",
  context_share: "Context",
  last_loaded: "Last loaded",
  findings: "Lint faults",
  name: "Name",
};
const SORT_KEYS = Object.keys(SORTS) as SortKey[];

const BUNDLED_REFRESH_MS = 600_000;

const PARAMS = {
  show: parseAsStringLiteral(["all", "own"] as const).withDefault("all"),
  q: parseAsString.withDefault("").withOptions({ history: "replace" }),
  sort: parseAsStringLiteral(SORT_KEYS).withDefault("loads"),
  order: parseAsStringLiteral(["asc", "desc"] as const),
};

export function SkillsPage() {
  const { first_day, has_catalog } = useWorkspace();
  const links = useLinks();
  return (
    // A scan or a listing names skills that no task has met.
    <ReportPage
      title="Skills"
      lead="How often each skill fires and fails, and what it costs."
      needs={first_day && !has_catalog ? "tasks" : "skills"}
    >
      {!first_day && (
        <Notice action={<MoreLink href={links.page("/sources")}>Connect an agent</MoreLink>}>
          <strong>No agent has reported a task yet,</strong> so how these skills are used is not measured.
        </Notice>
      )}
      <Skills />
    </ReportPage>
  );
}

function Skills() {
  const [params, change] = useQueryStates(PARAMS, { history: "push" });
  const { first_day } = useWorkspace();
  const { q, sort, show } = params;
  const order = params.order ?? (sort === "name" ? "asc" : "desc");
  // Under a filter, another agent's or project's skills would bury this one's. A search still finds them.
  const involved = isNarrowed(useUrlFilters()[0]) && q.trim() === "";
  const skills = useSkills({
    q: q.trim(),
    involved: involved || undefined,
    bundled: show === "own" ? false : undefined,
    sort,
    order,
  });
  // After the table, which it would otherwise hold up in a large company.
  const bundled = useReport<List<BundledSkill>>(
    "/bundled-skills",
    skills.data ? { limit: 1_000 } : null,
    BUNDLED_REFRESH_MS,
  );
  const onSort = (key: SortKey) =>
    change({ sort: key, order: key === sort ? (order === "asc" ? "desc" : "asc") : null });
  return (
    <BundledContext value={bundled.data?.items}>
      <Toolbar
        end={
          <>
            <Total>
              {skills.data && `${plural(skills.data.total, "skill")}${involved ? " offered or used" : ""}`}
            </Total>
            <CsvLink href={skills.csv} of="skills" />
          </>
        }
      >
        <SearchBox label="Search skills" value={q} onChange={(text) => change({ q: text })} />
        {(show === "own" || !!bundled.data?.total) && (
          <Segmented
            label="Whose skills"
            value={show}
            options={[
              { value: "all", label: "All" },
              { value: "own", label: "Only yours" },
            ]}
            onChange={(value) => change({ show: value })}
          />
        )}
        <span className="flex items-center gap-2">
          <Select
            label="Sort by"
            value={sort}
            options={SORT_KEYS.map((value) => ({ value, label: SORTS[value] }))}
            onChange={(key) => change({ sort: key, order: null })}
          />
        </span>
      </Toolbar>
      <div className="card">
        <ListTable
          label="Skills"
          report={skills}
          columns={first_day ? COLUMNS : COLUMNS.slice(0, 1)}
          rowKey={(row) => row.name}
          sorting={{ key: sort, order, onSort }}
          empty={
            q ? (
              <EmptyState
                kind="no-match"
                title={`No skill matches “${q}”`}
                action={<Button onClick={() => change({ q: null })}>Clear the search</Button>}
              />
            ) : involved || show === "own" ? (
              <EmptyState kind="no-match" title="No skill meets these filters" />
            ) : (
              <EmptyState kind="no-data" title="No skills yet">
                A skill shows here once it is scanned, offered, loaded or asked for.
              </EmptyState>
            )
          }
        />
      </div>
    </BundledContext>
  );
}
