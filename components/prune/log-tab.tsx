import clsx from "clsx";
import type { LogEntry } from "@/core/api/weekly-review";
import { useHasRole } from "../data/session";
import { useWrite } from "../data/use-write";
import { Button } from "../ui/button";
import { type Column, Detail } from "../ui/data-table";
import { EmptyState } from "../ui/empty-state";
import { plural } from "../ui/format-numbers";
import { CsvLink } from "../ui/link";
import { ListTable } from "../ui/list-table";
import { Toolbar, Total } from "../ui/panel";
import { SkillName } from "../ui/skill-name";
import { Instant } from "../ui/time";
import { decisionInWords } from "./labels";
import { useDecisionLog, useSendDecision } from "./use-prune";

function Undo({ skill, summary, undo_revision: revision }: LogEntry) {
  const { run } = useWrite();
  const send = useSendDecision();
  if (revision === null) return null;
  return (
    <Button
      variant="quiet"
      aria-label={`Undo for ${skill}: ${summary}`}
      onClick={() => run(() => send({ skill, action: "undo", revision }))}
    >
      Undo
    </Button>
  );
}

const COLUMNS: Column<LogEntry>[] = [
  { header: "Skill", width: 200, cell: (row) => <SkillName name={row.skill} /> },
  {
    header: "Decision",
    width: 250,
    cell: (row) => (
      <div className="wrap-anywhere py-1">
        <span className={clsx(row.undone && "text-muted line-through")}>{decisionInWords(row)}</span>
        {row.note && <p className="text-muted">“{row.note}”</p>}
      </div>
    ),
  },
  {
    header: "Evidence that day",
    width: 320,
    grows: true,
    cell: (row) =>
      row.action !== "undo" && <p className="wrap-anywhere py-1 text-muted">{row.evidence.sentence}</p>,
  },
  {
    header: "When and who",
    width: 150,
    numeric: true,
    cell: (row) => (
      <>
        <Instant value={row.decided_at} />
        <Detail>{row.decided_by}</Detail>
      </>
    ),
  },
];

const UNDO: Column<LogEntry> = { header: "Undo", width: 80, numeric: true, cell: (row) => <Undo {...row} /> };

export function LogTab() {
  const log = useDecisionLog();
  const decides = useHasRole("reviewer");
  return (
    <>
      <Toolbar end={<CsvLink href={log.csv} of="the log" />}>
        {log.data && <Total>{plural(log.data.total, "entry", "entries")}</Total>}
      </Toolbar>
      <div className="card">
        <ListTable
          label="Decision log"
          report={log}
          columns={decides ? [...COLUMNS, UNDO] : COLUMNS}
          rowKey={(row) => String(row.id)}
          empty={
            <EmptyState kind="no-data" title="No decision yet">
              Each one is kept here, with who made it and that day’s evidence.
            </EmptyState>
          }
        />
      </div>
    </>
  );
}
