import { parseAsStringLiteral, useQueryState } from "nuqs";
import { type PruneRow, type PruneVerdict, REASON_LABELS } from "@/core/api/prune";
import type { LogEntry } from "@/core/api/weekly-review";
import { useLinks } from "../filters/use-links";
import { LastLoaded } from "../skills/last-loaded";
import { Badge } from "../ui/badge";
import { buttonStyle } from "../ui/button";
import { type Column, Detail } from "../ui/data-table";
import { EmptyState } from "../ui/empty-state";
import { ContextShare, costTasks, Estimate } from "../ui/estimate";
import { plural } from "../ui/format-numbers";
import { CsvLink, Link } from "../ui/link";
import { ListTable } from "../ui/list-table";
import { Notice } from "../ui/notice";
import { Toolbar } from "../ui/panel";
import { Assumed } from "../ui/rate";
import { Segmented } from "../ui/segmented";
import { SkillName } from "../ui/skill-name";
import { Count } from "../ui/tasks-link";
import { Instant } from "../ui/time";
import { decisionInWords, VERDICTS } from "./labels";
import { Thresholds } from "./thresholds";
import { usePrune, useStandingDecisions } from "./use-prune";

const VERDICT_ORDER = Object.keys(VERDICTS) as PruneVerdict[];

const columnsWith = (decisions: Map<string, LogEntry>): Column<PruneRow>[] => [
  {
    header: "Skill and verdict",
    term: "prune_verdict",
    width: 320,
    grows: true,
    cell: (row) => (
      <div className="grid grid-cols-1 gap-1 py-1">
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <SkillName name={row.skill} />
          <Badge tone={VERDICTS[row.verdict].tone}>
            {VERDICTS[row.verdict].label} · {REASON_LABELS[row.reason]}
          </Badge>
        </div>
        <p className="wrap-anywhere max-w-xl text-muted">{row.evidence}</p>
        <Decided entry={decisions.get(row.skill)} />
      </div>
    ),
  },
  {
    header: "Exposure",
    term: "exposure",
    width: 240,
    numeric: true,
    cell: (row) => (
      <>
        <Count value={row.offered} noun="task" tasks={{ skill: row.skill, relation: "offered" }} />
        {row.assumed && <Assumed />}
        {row.offered > 0 && (
          <Detail>
            {plural(row.offered_sessions, "session")}
            {row.offered_people > 0 && `, ${plural(row.offered_people, "person", "people")}`},{" "}
            {plural(row.offered_days, "day")}
          </Detail>
        )}
      </>
    ),
  },
  {
    header: "Loads",
    term: "loads",
    width: 104,
    numeric: true,
    cell: (row) => (
      <>
        <Count value={row.loads} tasks={{ skill: row.skill }} />
        {row.failures > 0 && (
          <Detail>
            <Count value={row.failures} noun="failure" tasks={{ skill: row.skill, relation: "failed" }} />
          </Detail>
        )}
      </>
    ),
  },
  { header: "Last loaded", width: 112, numeric: true, cell: (row) => <LastLoaded day={row.last_loaded} /> },
  {
    header: "Context",
    term: "context_share",
    width: 168,
    numeric: true,
    cell: (row) => (
      <>
        <ContextShare cost={row} tasks={costTasks(row.skill, row.offered)} />
        {!!row.listing_tokens && (
          <Detail>
            <Estimate
              unit="tokens"
              value={row.listing_tokens}
              tasks={{ skill: row.skill, relation: "offered", has: "usage" }}
            />{" "}
            listing tokens
          </Detail>
        )}
      </>
    ),
  },
  { header: "Decision", width: 92, numeric: true, cell: (row) => <DecideLink skill={row.skill} /> },
];

function Decided({ entry }: { entry: LogEntry | undefined }) {
  if (!entry) return null;
  return (
    <p className="wrap-anywhere text-xs">
      <span className="font-medium">{decisionInWords(entry)}</span>{" "}
      <span className="text-muted">
        · {entry.decided_by}, <Instant value={entry.decided_at} />
      </span>
    </p>
  );
}

function DecideLink({ skill }: { skill: string }) {
  return (
    <Link
      href={useLinks().page("/prune", { skill })}
      aria-label={`Review ${skill}`}
      className={buttonStyle("quiet")}
    >
      Review
    </Link>
  );
}

export function VerdictsTab() {
  const [verdict, setVerdict] = useQueryState(
    "verdict",
    parseAsStringLiteral(VERDICT_ORDER).withOptions({ history: "push" }),
  );
  const prune = usePrune(verdict);
  const decisions = useStandingDecisions();
  const counts = prune.data?.verdicts;
  const offered = VERDICT_ORDER.filter((each) => each !== "merge" || each === verdict || counts?.merge);
  return (
    <>
      <Toolbar
        end={
          <>
            <Thresholds />
            <CsvLink href={prune.csv} of="verdicts" />
          </>
        }
      >
        <Segmented<PruneVerdict | "all">
          label="Verdict"
          value={verdict ?? "all"}
          onChange={(value) => setVerdict(value === "all" ? null : value)}
          options={[
            { value: "all", label: "All" },
            ...offered.map((value) => ({ value, label: VERDICTS[value].label, count: counts?.[value] })),
          ]}
        />
      </Toolbar>
      {prune.data?.notice && <Notice>{prune.data.notice}</Notice>}
      <div className="card">
        <ListTable
          label="Verdicts"
          report={prune}
          columns={columnsWith(decisions)}
          rowKey={(row) => row.skill}
          empty={
            verdict ? (
              <EmptyState kind="no-match" title="No skill has this verdict" />
            ) : (
              <EmptyState kind="no-data" title="No skills to judge yet" />
            )
          }
        />
      </div>
    </>
  );
}
