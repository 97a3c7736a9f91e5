"use client";

import { Download, Trash2 } from "lucide-react";
import type { CaseFormat, EvalCase } from "@/core/api/cases";
import { apiUrl } from "../data/client";
import { useLinks } from "../filters/use-links";
import { PageHeader } from "../shell/page-header";
import { Button, buttonStyle } from "../ui/button";
import { type Column, Detail } from "../ui/data-table";
import { EmptyState } from "../ui/empty-state";
import { plural } from "../ui/format-numbers";
import { CsvLink, Link } from "../ui/link";
import { ListTable } from "../ui/list-table";
import { Toolbar, Total } from "../ui/panel";
import { SkillTags } from "../ui/skill-name";
import { Instant } from "../ui/time";
import { useCases, useRemoveCase } from "./use-cases";

const COLUMNS: Column<EvalCase>[] = [
  {
    header: "Prompt",
    term: "case",
    width: 260,
    grows: true,
    cell: ({ prompt }) => (
      <p title={prompt} className="user-text line-clamp-3">
        {prompt}
      </p>
    ),
  },
  { header: "Must load", width: 210, cell: (row) => <SkillTags names={row.expected_skills} /> },
  { header: "Must not load", width: 210, cell: (row) => <SkillTags names={row.forbidden_skills} /> },
  { header: "Added", width: 156, numeric: true, cell: (row) => <Origin evalCase={row} /> },
  { header: "Remove", width: 84, numeric: true, cell: (row) => <Remove evalCase={row} /> },
];

export function EvalsPage() {
  const cases = useCases();
  const links = useLinks();
  const total = cases.data?.total ?? 0;
  return (
    <>
      <PageHeader
        title="Evals"
        lead="Real requests, and the skills that each must and must not load."
        actions={
          total > 0 && (
            <>
              <Export format="jsonl" name="JSONL" />
              <Export format="skillwatch" name="cases.yaml" primary />
            </>
          )
        }
      />
      {total > 0 && (
        <Toolbar end={<CsvLink href={cases.csv} of="cases" />}>
          <Total>{plural(total, "case")}</Total>
        </Toolbar>
      )}
      <div className="card">
        <ListTable
          label="Cases"
          report={cases}
          columns={COLUMNS}
          rowKey={(row) => row.id}
          empty={
            <div className="py-10">
              <EmptyState
                kind="no-data"
                title="No cases yet"
                action={
                  <Link href={links.page("/feedback")} className={buttonStyle()}>
                    Go to the feedback queue
                  </Link>
                }
              >
                Promote a piece of feedback, and it becomes a case that you can download and commit.
              </EmptyState>
            </div>
          }
        />
      </div>
    </>
  );
}

function Export({ format, name, primary }: { format: CaseFormat; name: string; primary?: boolean }) {
  return (
    <a
      href={apiUrl("/cases/export", { format })}
      download
      className={buttonStyle(primary ? "primary" : "secondary")}
    >
      <Download aria-hidden />
      Download {name}
    </a>
  );
}

function Origin({ evalCase: { created_at, task_id, session_id } }: { evalCase: EvalCase }) {
  const links = useLinks();
  return (
    <>
      <Instant value={created_at} />
      {task_id && (
        <Detail>
          <Link href={links.task(task_id, session_id)} className="drill">
            See its task
          </Link>
        </Detail>
      )}
    </>
  );
}

function Remove({ evalCase }: { evalCase: EvalCase }) {
  const remove = useRemoveCase();
  return (
    <Button variant="quiet" icon={Trash2} aria-label="Remove this case" onClick={() => remove(evalCase)} />
  );
}
