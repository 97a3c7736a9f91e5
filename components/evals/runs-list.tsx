import type { List } from "@/core/api/common";
import type { RunSummary } from "@/core/api/eval-runs";
import type { PagedReport } from "../data/use-report";
import { type Column, DataTable, Detail } from "../ui/data-table";
import { EmptyState } from "../ui/empty-state";
import { formatCount, plural } from "../ui/format-numbers";
import { InlineCommand } from "../ui/inline-command";
import { CsvLink, Link } from "../ui/link";
import { ListTable } from "../ui/list-table";
import { Toolbar, Total } from "../ui/panel";
import { Unknown } from "../ui/unknown";
import { runPage } from "./addresses";
import { RunOutcome } from "./badges";
import { MEASURES, nameOf, RateCell } from "./measures";
import { RunSetup, titleOf } from "./run-words";

const COLUMNS: Column<RunSummary>[] = [
  {
    header: "Run",
    width: 260,
    grows: true,
    cell: (run) => (
      <>
        <Link href={runPage(run.id)} className="wrap-anywhere rounded-xs font-medium hover:text-accent">
          {titleOf(run)}
        </Link>
        <Detail>
          <RunSetup run={run} />
        </Detail>
      </>
    ),
  },
  {
    header: "Result",
    width: 132,
    cell: (run) => (
      <>
        <RunOutcome run={run} />
        {run.status !== "error" && (
          <Detail>
            {formatCount(run.cases.passed)} of {formatCount(run.cases.total - run.cases.error)} pass
          </Detail>
        )}
      </>
    ),
  },
  ...MEASURES.map(
    (measure): Column<RunSummary> => ({
      header: nameOf(measure),
      width: 160,
      numeric: true,
      cell: (run) => (run.status === "error" ? <Unknown>no result</Unknown> : <RateCell of={run[measure]} />),
    }),
  ),
];

export const RunsTable = ({ runs }: { runs: RunSummary[] }) => (
  <DataTable label="Latest runs" columns={COLUMNS} rows={runs} rowKey={(run) => run.id} />
);

export function RunsList({ runs }: { runs: PagedReport<List<RunSummary>> }) {
  return (
    <>
      {!!runs.data?.total && (
        <Toolbar end={<CsvLink href={runs.csv} of="all runs" />}>
          <Total>{plural(runs.data.total, "run")}</Total>
        </Toolbar>
      )}
      <div className="card">
        <ListTable
          label="Runs"
          report={runs}
          columns={COLUMNS}
          rowKey={(run) => run.id}
          empty={
            <EmptyState kind="no-data" title="No runs yet">
              A run shows here once{" "}
              <InlineCommand asWritten>{`eval run --url ${location.origin}`}</InlineCommand> has uploaded it.
            </EmptyState>
          }
        />
      </div>
    </>
  );
}
