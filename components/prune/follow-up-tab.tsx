import { type FollowUp, QUIET_DAYS, RECENT_DAYS } from "@/core/api/weekly-review";
import { useWorkspace } from "../data/workspace";
import { type TaskSelection, useLinks } from "../filters/use-links";
import { Badge } from "../ui/badge";
import { buttonStyle } from "../ui/button";
import { type Column, Detail } from "../ui/data-table";
import type { Term } from "../ui/definitions";
import { EmptyState } from "../ui/empty-state";
import { Estimate } from "../ui/estimate";
import { plural } from "../ui/format-numbers";
import { Link } from "../ui/link";
import { ListPanel } from "../ui/list-panel";
import { SkillName } from "../ui/skill-name";
import { Count, TasksLink } from "../ui/tasks-link";
import { Day } from "../ui/time";
import { OUTCOMES, PROPOSALS } from "./labels";
import { useFollowUp } from "./use-prune";

const ASKS = { typed: "typed", loaded: "loaded", failed: "failed", named: "in feedback" } as const;

/** The follow-up ignores the page's filters, and so must the tasks behind it. */
const UNFILTERED = {
  agent: undefined,
  model: undefined,
  project: undefined,
  user: undefined,
  automated: undefined,
};

const isRetired = ({ proposal }: FollowUp) => proposal === "retire" || proposal === "archive";

function Outcome({ row }: { row: FollowUp }) {
  const { today } = useWorkspace();
  const { skill, reach, outcome, decided_at: since } = row;
  const { label, tone } =
    OUTCOMES[outcome === "reached" && reach.people_unheard > 0 ? "reached_so_far" : outcome];
  const tasks: TaskSelection = {
    ...UNFILTERED,
    skill,
    relation: "offered",
    from: reach.from,
    to: today,
    since,
  };
  return (
    <div className="grid grid-cols-1 justify-items-start gap-1 py-1">
      <div className="flex max-w-full flex-wrap items-center gap-x-2 gap-y-1">
        <SkillName name={skill} />
        <Badge tone={tone}>{label}</Badge>
      </div>
      <Detail>
        {PROPOSALS[row.proposal].accepted} · <Day value={row.since} /> · {row.decided_by}
      </Detail>
      <p className="wrap-anywhere max-w-xl text-muted">
        {row.summary}{" "}
        {isRetired(row) && reach.sessions_reached < reach.sessions && (
          <TasksLink tasks={tasks}>Tasks that still listed it</TasksLink>
        )}
      </p>
    </div>
  );
}

function Saved({ savings: { tokens_saved, tokens_freed, regained } }: FollowUp) {
  return (
    <>
      <Estimate unit="tokens" value={tokens_saved} />
      {regained.length > 0 && (
        <Detail>
          {tokens_freed !== tokens_saved && (
            <>
              of <Estimate unit="tokens" value={tokens_freed} /> freed;{" "}
            </>
          )}
          <span title={regained.join(", ")}>{plural(regained.length, "description")} came back</span>
        </Detail>
      )}
    </>
  );
}

function Asks({ asks, since }: FollowUp) {
  const { today, first_day } = useWorkspace();
  const tasks = { ...UNFILTERED, ids: asks.task_ids.join(","), from: first_day ?? since, to: today };
  const kinds = (Object.keys(ASKS) as (keyof typeof ASKS)[]).filter((kind) => asks[kind] > 0);
  if (asks.tasks === 0) return <span className="text-muted">Nobody</span>;
  return (
    <>
      <Count value={asks.tasks} noun="task" tasks={tasks} />
      <Detail>{kinds.map((kind) => `${asks[kind]} ${ASKS[kind]}`).join(", ")}</Detail>
    </>
  );
}

function NextStep({ skill, archive_on, asks }: FollowUp) {
  const links = useLinks();
  const { today } = useWorkspace();
  return (
    <>
      <Link
        href={links.page("/prune", { tab: "changes", restore: skill })}
        aria-label={`Restore ${skill}`}
        className={asks.tasks > 0 ? buttonStyle() : "drill"}
      >
        Restore
      </Link>
      {archive_on && asks.tasks === 0 && (
        <Detail>
          {archive_on <= today ? (
            "Quiet long enough"
          ) : (
            <>
              Archive from <Day value={archive_on} />
            </>
          )}
        </Detail>
      )}
    </>
  );
}

const MEANINGS = {
  Reach: `Sessions of the last ${RECENT_DAYS} days, begun after the decision, by people who had the skill with that agent and project. A session with no listing tells nothing.`,
  "Tokens saved":
    "Its listing entry × the model calls that no longer carried it. A listing over its budget is refilled with other skills’ descriptions, and those tokens are taken off.",
  "Asked for since": `Tasks in which it was typed, loaded, called in vain, or named in feedback. After ${QUIET_DAYS} days with none, the review proposes to archive it.`,
};

const termOf = (name: keyof typeof MEANINGS): Term => [name, MEANINGS[name]];

const COLUMNS: Column<FollowUp>[] = [
  {
    header: "Decision, and what came of it",
    term: termOf("Reach"),
    width: 320,
    grows: true,
    cell: (row) => <Outcome row={row} />,
  },
  {
    header: "Tokens saved",
    term: termOf("Tokens saved"),
    width: 150,
    numeric: true,
    cell: (row) => isRetired(row) && <Saved {...row} />,
  },
  {
    header: "Asked for since",
    term: termOf("Asked for since"),
    width: 150,
    numeric: true,
    cell: (row) => isRetired(row) && <Asks {...row} />,
  },
  { header: "Next", width: 200, numeric: true, cell: (row) => isRetired(row) && <NextStep {...row} /> },
];

export function FollowUpTab() {
  return (
    <ListPanel
      label="Follow-up"
      note="Everyone, since each decision"
      report={useFollowUp()}
      columns={COLUMNS}
      rowKey={(row) => row.skill}
      empty={
        <EmptyState kind="no-data" title="Nothing to follow up yet">
          Once you accept a decision, this shows whether it reached the agents, what it saved, and whether
          anyone misses the skill.
        </EmptyState>
      }
    />
  );
}
