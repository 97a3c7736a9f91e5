import type { VersionRow } from "@/core/api/skills";
import { CompareVersions } from "../canaries/compare-versions";
import { useLinks } from "../filters/use-links";
import { type Column, Detail } from "../ui/data-table";
import { EmptyState } from "../ui/empty-state";
import { Estimate } from "../ui/estimate";
import { formatCount } from "../ui/format-numbers";
import { CsvLink, Link } from "../ui/link";
import { ListTable } from "../ui/list-table";
import { Panel } from "../ui/panel";
import { Rate, wentBadlyOf } from "../ui/rate";
import { Count } from "../ui/tasks-link";
import { Day } from "../ui/time";
import { Version } from "../ui/version";
import { useVersions } from "./use-skill";

const SIZE = [
  "Size",
  "Of the file: the scanned body. As loaded: the mean that its loads reported, a rougher estimate that includes what the agent puts around the body. Compare only sizes of one kind.",
] as const;

function VersionCell({ skill, row }: { skill: string; row: VersionRow }) {
  const links = useLinks();
  return (
    <div className="flex items-baseline gap-3">
      <Version value={row.version} />
      {row.revision !== null && (
        <Link
          href={links.skill(skill, { tab: "changes", new: row.revision })}
          className="drill shrink-0 text-muted text-xs"
        >
          Changes<span className="sr-only"> in {row.version}</span>
        </Link>
      )}
    </div>
  );
}

function columns(skill: string): Column<VersionRow>[] {
  const tasks = ({ version }: VersionRow, relation?: "failed") =>
    version === null ? undefined : { skill, version, relation };
  return [
    { header: "Version", width: 210, grows: true, cell: (row) => <VersionCell skill={skill} row={row} /> },
    {
      header: "Loads",
      term: "loads",
      width: 96,
      numeric: true,
      cell: (row) => <Count value={row.loads} tasks={tasks(row)} />,
    },
    {
      header: "Failures",
      term: "failures",
      width: 110,
      numeric: true,
      cell: (row) => <Count value={row.failures} tasks={tasks(row, "failed")} />,
    },
    {
      header: "Went badly",
      term: "went_badly",
      width: 210,
      numeric: true,
      cell: (row) => (
        <Rate {...wentBadlyOf(row.outcomes, tasks(row))} unknown={row.loads ? undefined : "no loads"} />
      ),
    },
    {
      header: "Size in tokens",
      term: SIZE,
      width: 150,
      numeric: true,
      cell: (row) => (
        <>
          <Estimate unit="tokens" value={row.tokens} />
          {row.tokens !== null && <Detail>{row.revision === null ? "as loaded" : "of the file"}</Detail>}
        </>
      ),
    },
    {
      header: "Seen",
      term: "version_seen",
      width: 200,
      numeric: true,
      cell: ({ first_seen, last_seen }) => (
        <>
          {last_seen === null && <span className="text-muted">Scanned </span>}
          <Day value={first_seen} />
          {last_seen !== null && last_seen !== first_seen && (
            <>
              {" – "}
              <Day value={last_seen} />
            </>
          )}
        </>
      ),
    },
  ];
}

export function VersionsPanel({ skill }: { skill: string }) {
  const report = useVersions(skill);
  const { items = [], total = 0 } = report.data ?? {};
  return (
    <Panel
      title="Versions"
      term="version"
      note={total > items.length && `${items.length} of ${formatCount(total)}`}
      actions={total > 0 && <CsvLink href={report.csv} of="versions" />}
    >
      <ListTable
        label="Versions"
        report={report}
        columns={columns(skill)}
        rowKey={(row) => row.version ?? ""}
        empty={<EmptyState kind="no-data" title="No version was loaded in this period" />}
      />
      <CompareVersions skill={skill} versions={items.flatMap(({ version }) => version ?? [])} />
    </Panel>
  );
}
