import type { CatalogEntry, SkillCopy } from "@/core/api/catalog";
import { groupBy } from "@/core/collections";
import { useLinks } from "../../filters/use-links";
import { HowToScan } from "../../skills/how-to-scan";
import { Badge } from "../../ui/badge";
import { type Column, DataTable, Detail } from "../../ui/data-table";
import { Link } from "../../ui/link";
import { Panel } from "../../ui/panel";
import { Count } from "../../ui/tasks-link";
import { Instant } from "../../ui/time";
import { Version } from "../../ui/version";
import { scopeOf } from "../text/copy-facts";
import { NamesPanel } from "./names-panel";

function Place({ skill, copy }: { skill: string; copy: SkillCopy }) {
  const links = useLinks();
  return (
    <div className="wrap-anywhere">
      {copy.revision === null ? (
        "Met by a collector"
      ) : (
        <Link
          href={links.skill(skill, { tab: "text", revision: copy.revision })}
          className="rounded-xs font-medium font-mono text-xs hover:text-accent"
        >
          {copy.path}
        </Link>
      )}
      <Detail>{copy.library ?? copy.agents.join(", ")}</Detail>
    </div>
  );
}

function Standing({ copy, copies }: { copy: SkillCopy; copies: SkillCopy[] }) {
  const describe = (winner?: SkillCopy) =>
    winner?.scope === copy.scope ? winner.path : `the ${winner?.scope} copy`;
  if (copy.removed_at) return <Badge>Removed</Badge>;
  if (copy.shadowed.length === 0) {
    const wins = copies.some(({ shadowed }) => shadowed.some(({ by }) => by === copy.id));
    return wins ? <Badge tone="accent">Wins</Badge> : <span className="text-muted">Not shadowed</span>;
  }
  return (
    <div className="grid justify-items-start gap-1">
      <Badge tone="warn">Shadowed</Badge>
      {[...groupBy(copy.shadowed, ({ by }) => by)].map(([by, losses]) => (
        <p key={by} className="wrap-anywhere text-muted text-xs">
          In {losses.map(({ agent }) => agent).join(", ")}, by {describe(copies.find(({ id }) => id === by))}
        </p>
      ))}
    </div>
  );
}

const columns = ({ name, copies }: CatalogEntry): Column<SkillCopy>[] => [
  { header: "Copy", width: 240, grows: true, cell: (copy) => <Place skill={name} copy={copy} /> },
  {
    header: "Precedence",
    term: "scope",
    width: 300,
    cell: (copy) => <Standing copy={copy} copies={copies} />,
  },
  { header: "Scope", width: 170, cell: (copy) => <span className="wrap-anywhere">{scopeOf(copy)}</span> },
  { header: "Version", width: 124, cell: (copy) => <Version value={copy.version} /> },
  { header: "Last seen", width: 150, numeric: true, cell: (copy) => <Instant value={copy.last_seen} /> },
];

export function CopiesTab({ entry }: { entry: CatalogEntry }) {
  const { name, copies, shadowed_tasks } = entry;
  return (
    <>
      {copies.length > 0 && (
        <Panel title="Copies">
          <DataTable label="Copies" columns={columns(entry)} rows={copies} rowKey={({ id }) => String(id)} />
          {copies.some(({ shadowed }) => shadowed.length > 0) && (
            <p className="border-t px-4 py-3">
              <Count value={shadowed_tasks} noun="task" tasks={{ skill: name, shadowed: true }} />{" "}
              <span className="text-muted">of this period loaded a copy that should have lost.</span>
            </p>
          )}
        </Panel>
      )}
      <NamesPanel entry={entry} />
      {copies.length === 0 && <HowToScan title="No copy of this skill has been scanned" />}
    </>
  );
}
