"use client";

import type { PairsReport } from "@/core/api/pairs";
import { useSkillFilter } from "../filters/skill-filter";
import { ReportPage } from "../shell/report-page";
import { EmptyState } from "../ui/empty-state";
import { formatCount, plural } from "../ui/format-numbers";
import { CsvLink } from "../ui/link";
import { ListTable } from "../ui/list-table";
import { Toolbar } from "../ui/panel";
import { ConflictCard } from "./conflict-card";
import { PAIR_COLUMNS, pairKey } from "./pair-columns";
import { usePairs } from "./use-pairs";

const MOST_CARDS = 5;

export function ConflictsPage() {
  const { skill, chip } = useSkillFilter();
  return (
    <ReportPage title="Conflicts" lead="Which skills do worse together than apart." chips={chip}>
      <Pairs skill={skill} />
    </ReportPage>
  );
}

function Pairs({ skill }: { skill: string | undefined }) {
  const pairs = usePairs(skill);
  const conflicts = pairs.data?.items.filter((pair) => pair.verdict === "conflict").slice(0, MOST_CARDS);
  return (
    <>
      {conflicts?.map((pair) => (
        <ConflictCard key={pairKey(pair)} pair={pair} />
      ))}
      {!!pairs.data?.total && (
        <Toolbar end={<CsvLink href={pairs.csv} of="pairs" />}>
          <Coverage report={pairs.data} />
        </Toolbar>
      )}
      <div className="card">
        <ListTable
          label="Pairs"
          report={pairs}
          columns={PAIR_COLUMNS}
          rowKey={pairKey}
          empty={
            <EmptyState kind="no-data" title="No two skills shared a context in this period">
              A pair shows here once both are in context in the same thread.
            </EmptyState>
          }
        />
      </div>
    </>
  );
}

function Coverage({ report }: { report: PairsReport }) {
  const { total, tested, conflicts, min_together, tasks_left_out } = report;
  return (
    <p role="status" className="min-w-0 flex-1 text-muted">
      <span className="font-medium text-ink">
        {formatCount(tested)} of {plural(total, "pair")} tested
        {tested > 0 && `, ${conflicts ? formatCount(conflicts) : "none"} suspected`}.
      </span>{" "}
      A verdict needs {plural(min_together, "task")} together that have a rating or an outcome, and tasks with
      each skill alone.
      {tasks_left_out > 0 &&
        ` Left out: ${plural(tasks_left_out, "task")} with too many skills in one context.`}
    </p>
  );
}
