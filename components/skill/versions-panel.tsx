import type { VersionRow } from "@/core/api/skills";
import type { Column } from "../ui/data-table";
import { EmptyState } from "../ui/empty-state";
import { Estimate } from "../ui/estimate";
import { ListPanel } from "../ui/list-panel";
import { Rate, wentBadlyOf } from "../ui/rate";
import { Count } from "../ui/tasks-link";
import { Day } from "../ui/time";
import { Version } from "../ui/version";
import { useVersions } from "./use-skill";

function columns(skill: string): Column<VersionRow>[] {
  const tasks = ({ version }: VersionRow, relation?: "failed") =>
    version === null ? undefined : { skill, version, relation };
  return [
    { header: "Version", width: 130, grows: true, cell: (row) => <Version value={row.version} /> },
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
      cell: (row) => <Rate {...wentBadlyOf(row.outcomes, tasks(row))} />,
    },
    {
      header: "Size in tokens",
      width: 140,
      numeric: true,
      cell: (row) => <Estimate unit="tokens" value={row.tokens} />,
    },
    {
      header: "Seen in this period",
      width: 200,
      numeric: true,
      cell: (row) => (
        <>
          <Day value={row.first_seen} />
          {row.last_seen !== row.first_seen && (
            <>
              {" – "}
              <Day value={row.last_seen} />
            </>
          )}
        </>
      ),
    },
  ];
}

export function VersionsPanel({ skill }: { skill: string }) {
  return (
    <ListPanel
      label="Versions"
      term="version"
      report={useVersions(skill)}
      columns={columns(skill)}
      rowKey={(row) => row.version ?? ""}
      empty={<EmptyState kind="no-data" title="No version was loaded in this period" />}
    />
  );
}
