"use client";

import { parseAsString, useQueryStates } from "nuqs";
import type { List } from "@/core/api/common";
import type { ChangedCase, RunDifference, RunSummary } from "@/core/api/eval-runs";
import { groupBy } from "@/core/collections";
import type { RunComparison } from "@/core/eval-scores";
import { useReport } from "../data/use-report";
import { useWorkspace } from "../data/workspace";
import { PageHeader } from "../shell/page-header";
import { type Column, DataTable } from "../ui/data-table";
import { EmptyState } from "../ui/empty-state";
import { formatInstant } from "../ui/format-dates";
import { formatCount, plural } from "../ui/format-numbers";
import { CsvLink, Link, MoreLink } from "../ui/link";
import { Loaded } from "../ui/loaded";
import { Notice } from "../ui/notice";
import { Panel } from "../ui/panel";
import { Select } from "../ui/select";
import { SkillTag, SkillTags, Tags } from "../ui/skill-name";
import { EVALS, runPage } from "./addresses";
import { MODES, Outcome, Tally } from "./badges";
import { Measures } from "./measures";
import { titleOf } from "./run-words";
import { TERMS } from "./terms";
import { Victims } from "./victims";

const PARAMS = { run: parseAsString, baseline: parseAsString };

const REASONS = { new: "new", removed: "not in the later run", edited: "edited", error: "with no result" };
const EDITS = { added: "added", removed: "removed", description: "description edited", body: "body edited" };

export function ComparePage() {
  const [params, change] = useQueryStates(PARAMS, { history: "push" });
  const { time_zone, today } = useWorkspace();
  const runs = useReport<List<RunSummary>>("/eval-runs", {}).data;
  const run = params.run ?? runs?.items[0]?.id;
  const difference = useReport<RunDifference>(
    "/eval-difference",
    run ? { run, baseline: params.baseline, against: "gate" } : null,
  );
  const shown = difference.data ? [difference.data.run, difference.data.baseline] : [];
  const options = [
    ...new Map([...(runs?.items ?? []), ...shown].map((each) => [each.id, each])).values(),
  ].map((each) => ({
    value: each.id,
    label: [
      formatInstant(each.ended_at, time_zone, today),
      titleOf(each),
      each.mode === "library" ? each.agent : MODES[each.mode],
      `${each.cases.passed} of ${each.cases.total - each.cases.error}`,
    ].join(" · "),
  }));
  return (
    <>
      <PageHeader parent={EVALS} title="Two runs" lead="What an edit mended, and what it broke." />
      {runs?.total === 0 ? (
        <div className="card">
          <EmptyState kind="no-data" title="No runs yet" />
        </div>
      ) : (
        <>
          <div className="grid max-w-4xl grid-cols-[auto_minmax(0,1fr)] items-center gap-2 md:grid-cols-[auto_minmax(0,1fr)_auto_minmax(0,1fr)]">
            <Select
              label="From"
              none={params.baseline ? undefined : "Its baseline, or else the run before"}
              value={params.baseline}
              options={options}
              onChange={(baseline) => change({ baseline })}
            />
            <Select label="To" value={run ?? null} options={options} onChange={(id) => change({ run: id })} />
          </div>
          <Loaded report={difference} height={420}>
            {(data) => <Difference difference={data} csv={difference.csv} />}
          </Loaded>
        </>
      )}
    </>
  );
}

function verdictOf({ compared, regressions, fixes }: RunComparison): string {
  if (compared === 0) return "No case has a result in both runs, so nothing can be said";
  const broke =
    regressions.length > 0 ? `${plural(regressions.length, "case")} regressed` : "No case regressed";
  return `${broke}, and ${fixes.length > 0 ? plural(fixes.length, "was", "were") : "none was"} fixed`;
}

function Difference({
  difference: { run, baseline, comparison, cases },
  csv,
}: {
  difference: RunDifference;
  csv: string;
}) {
  const { compared, victims, changed_skills, changed_setup, not_compared } = comparison;
  const leftOut = [...groupBy(not_compared, ({ reason }) => reason)].map(
    ([reason, { length }]) => `${formatCount(length)} ${REASONS[reason]}`,
  );
  const side = (header: string, name: "before" | "after", runId: string): Column<ChangedCase> => ({
    header,
    width: 190,
    cell: (row) => (
      <div className="grid grid-cols-1 justify-items-start gap-1">
        <Link href={`${runPage(runId, { case: row.case_id })}#cases`} className="rounded-xs">
          <Tally {...row[name]} />
        </Link>
        {row[name].loaded.length > 0 ? (
          <SkillTags names={row[name].loaded} />
        ) : (
          <span className="text-muted text-xs">Nothing loaded</span>
        )}
      </div>
    ),
  });
  const columns: Column<ChangedCase>[] = [
    { header: "Change", width: 124, cell: (row) => <Outcome of={row.change} /> },
    {
      header: "Prompt",
      width: 240,
      grows: true,
      cell: (row) => <p className="user-text line-clamp-3">{row.prompt}</p>,
    },
    { header: "Must load", width: 180, cell: (row) => <SkillTags names={row.expected_skills} /> },
    side("Before", "before", baseline.id),
    side("After", "after", run.id),
  ];

  return (
    <div className="grid grid-cols-1 gap-4">
      {run.regressed && comparison.regressions.length === 0 && (
        <Notice tone="warn">
          The later run’s gate found regressions, but against another baseline than this.
        </Notice>
      )}
      {changed_setup.length > 0 && (
        <Notice tone="warn">
          <strong>More than the library differs, and may be the cause:</strong>{" "}
          {changed_setup
            .map(
              ({ field, before, after }) =>
                `${field.replace("_", " ")} ${before ?? "unknown"} → ${after ?? "unknown"}`,
            )
            .join("; ")}
          .
        </Notice>
      )}
      <Panel
        title={verdictOf(comparison)}
        term={TERMS.regression}
        actions={<MoreLink href={runPage(run.id)}>Open the later run</MoreLink>}
      >
        <div className="grid grid-cols-1 gap-2.5 px-4 pb-4">
          <Victims
            victims={victims}
            most={victims.length}
            className="grid gap-1 rounded-lg bg-bad-wash px-3 py-2"
          />
          {changed_skills.length > 0 && (
            <Tags>
              <span className="mr-1 self-center text-muted">Changed in the library:</span>
              {changed_skills.map(({ skill, changes }) => (
                <SkillTag key={skill} name={skill} note={changes.map((each) => EDITS[each]).join(", ")} />
              ))}
            </Tags>
          )}
          <p className="text-muted text-xs">
            {plural(compared, "case")} compared{leftOut.length > 0 && `; left out: ${leftOut.join(", ")}`}.
            {leftOut.length > 0 &&
              compared > 0 &&
              " The rates below are of each whole run, so they cover different cases."}
          </p>
        </div>
      </Panel>
      {compared > 0 && (
        <section aria-label="Scores" className="card [&>div]:rounded-xl [&>div]:border-b-0">
          <Measures run={run} baseline={baseline} />
        </section>
      )}
      {cases.length > 0 && (
        <Panel title="Cases that changed" actions={<CsvLink href={csv} of="the cases that changed" />}>
          <DataTable
            label="Cases that changed"
            columns={columns}
            rows={cases}
            rowKey={(row) => row.case_id}
          />
        </Panel>
      )}
    </div>
  );
}
