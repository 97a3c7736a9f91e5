import { parseAsStringLiteral, useQueryState } from "nuqs";
import type { FindingRow } from "@/core/api/catalog";
import type { Severity } from "@/core/api/scanned-skill";
import { useLinks } from "../filters/use-links";
import { Badge, type Tone } from "../ui/badge";
import type { Column } from "../ui/data-table";
import { EmptyState } from "../ui/empty-state";
import { plural } from "../ui/format-numbers";
import { CsvLink, Link } from "../ui/link";
import { ListTable } from "../ui/list-table";
import { Toolbar, Total } from "../ui/panel";
import { Segmented } from "../ui/segmented";
import { SkillName } from "../ui/skill-name";
import { useFindings } from "./use-findings";

const SEVERITIES: Record<Severity, { label: string; tone: Tone }> = {
  error: { label: "Error", tone: "bad" },
  warning: { label: "Warning", tone: "warn" },
  info: { label: "Note", tone: "neutral" },
};
const ORDER = Object.keys(SEVERITIES) as Severity[];

/** The catalog holds the text of skills and commands, and not that of the files beside them. */
const STORED = /(^|\/)(SKILL|commands\/.+)\.md$/i;

interface PlaceProps {
  skill: string | null;
  library?: string;
  file: string;
  line: number;
}

function Place({ skill, library, file, line }: PlaceProps) {
  const links = useLinks();
  const text = `${file}:${line}`;
  return (
    <span className="font-mono">
      {skill && STORED.test(file) ? (
        <Link href={links.skill(skill, { tab: "text", library, file, line })} className="drill">
          {text}
        </Link>
      ) : (
        text
      )}
    </span>
  );
}

function Finding({ finding, named }: { finding: FindingRow; named: boolean }) {
  const { label, tone } = SEVERITIES[finding.severity];
  return (
    <div className="wrap-anywhere grid grid-cols-1 gap-x-8 gap-y-1 py-1 lg:grid-cols-[3fr_2fr]">
      <div className="grid min-w-0 grid-cols-1 gap-1">
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
          {named && <SkillName name={finding.skill} />}
          <Badge tone={tone}>{label}</Badge>
          <span className="font-mono text-muted text-xs">{finding.rule}</span>
        </div>
        <p>{finding.message}</p>
        <p className="text-muted text-xs leading-6">
          <Place {...finding} />
          {finding.related && (
            <>
              {" and "}
              <Place {...finding.related} />
            </>
          )}
        </p>
      </div>
      <p className="text-muted lg:pt-6">
        <span className="font-medium text-ink">Fix:</span> {finding.fix}
      </p>
    </div>
  );
}

/** The findings of one skill, or of the whole library. */
export function FindingsList({ skill }: { skill?: string }) {
  const [severity, choose] = useQueryState(
    "severity",
    parseAsStringLiteral(ORDER).withOptions({ history: "push" }),
  );
  const findings = useFindings({ skill, severity });
  const column: Column<FindingRow> = {
    header: "Finding",
    term: "findings",
    width: 260,
    grows: true,
    cell: (finding) => <Finding finding={finding} named={skill === undefined} />,
  };
  return (
    <>
      {(severity || findings.outdated || findings.data?.total !== 0) && (
        <Toolbar
          end={
            <>
              <Total>{findings.data && plural(findings.data.total, "finding")}</Total>
              <CsvLink href={findings.csv} of="findings" />
            </>
          }
        >
          <Segmented<Severity | "all">
            label="Severity"
            value={severity ?? "all"}
            onChange={(value) => choose(value === "all" ? null : value)}
            options={[
              { value: "all", label: "All" },
              ...ORDER.map((value) => ({ value, label: `${SEVERITIES[value].label}s` })),
            ]}
          />
        </Toolbar>
      )}
      <div className="card">
        <ListTable
          label="Findings"
          report={findings}
          columns={[column]}
          rowKey={(finding) => JSON.stringify(finding)}
          empty={
            <EmptyState
              kind="all-clear"
              title={severity ? `No ${SEVERITIES[severity].label.toLowerCase()}s` : "No findings"}
            >
              Only scanned skills are checked.
            </EmptyState>
          }
        />
      </div>
    </>
  );
}
