"use client";

import { Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { toast } from "sonner";
import type { CaseDetail, CaseRow } from "@/core/api/cases";
import { type CaseContent, cannotFail, EMPTY_CASE } from "@/core/eval-case";
import { usePairAddress } from "../conflicts/pair-link";
import { write } from "../data/client";
import { useReport } from "../data/use-report";
import { useLinks } from "../filters/use-links";
import { PageHeader } from "../shell/page-header";
import { Button } from "../ui/button";
import { Link, MoreLink } from "../ui/link";
import { Loaded } from "../ui/loaded";
import { Notice } from "../ui/notice";
import { Panel } from "../ui/panel";
import { Instant } from "../ui/time";
import { casePath, EVALS, runPage } from "./addresses";
import { MODES, Outcome, Tally } from "./badges";
import { CaseForm } from "./case-form";
import { CaseHistory } from "./case-history";
import { HowToIsolate } from "./how-to-run";
import { TERMS } from "./terms";
import { useRemoveCase } from "./use-cases";

export function CasePage({ id }: { id: string }) {
  const detail = useReport<CaseDetail>(casePath(id), {});
  const current = detail.data?.case;
  return (
    <>
      <PageHeader
        parent={EVALS}
        title={<>Case {current && <Outcome of={current.state} />}</>}
        lead={<span className="wrap-anywhere font-mono text-xs">{id}</span>}
        actions={current && <Origin of={current} />}
      />
      <Loaded report={detail} height={320}>
        {(data) => <Case key={data.id} detail={data} />}
      </Loaded>
    </>
  );
}

function Origin({ of: { feedback_id, task_id, session_id } }: { of: CaseRow }) {
  const links = useLinks();
  return (
    <>
      {feedback_id && <MoreLink href={links.page("/feedback", { item: feedback_id })}>Its feedback</MoreLink>}
      {task_id && <MoreLink href={links.task(task_id, session_id)}>Its task</MoreLink>}
    </>
  );
}

function Isolation({ of: { id, isolate } }: { of: CaseRow }) {
  const addressOf = usePairAddress();
  const [first, second] = isolate;
  if (!first || !second) return null;
  return (
    <Panel
      title="Isolation"
      term={TERMS.isolation}
      actions={<MoreLink href={addressOf([first, second])}>The pair</MoreLink>}
    >
      <div className="grid grid-cols-1 gap-2 px-4 pb-4">
        <p>
          The gate runs this case with the whole library, and that gives its state. Only this command tries
          each skill alone, and both.
        </p>
        <HowToIsolate caseId={id} />
      </div>
    </Panel>
  );
}

function Case({ detail: { id, case: current, history, runs } }: { detail: CaseDetail }) {
  const router = useRouter();
  const remove = useRemoveCase();
  // A draft remembers the revision that it began from, so that it cannot overwrite a later one.
  const [draft, setDraft] = useState<{ content: CaseContent; revision: number | undefined }>();
  const edit = (content: CaseContent) =>
    setDraft({ content, revision: draft?.revision ?? current?.revision });
  const value = draft?.content ?? current ?? history[0]?.content ?? EMPTY_CASE;
  const revision = draft?.revision ?? current?.revision;

  return (
    <div className="grid grid-cols-1 items-start gap-4 xl:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
      <div className="grid grid-cols-1 gap-4">
        {!current && (
          <Notice>
            <strong>This case was removed.</strong> No export holds it.
          </Notice>
        )}
        {current && cannotFail(current) && (
          <Notice tone="warn">
            <strong>Runs skip this case: it has nothing to check.</strong> Add a check, or a skill that must
            or must not load.
          </Notice>
        )}
        <CaseForm
          value={value}
          onChange={edit}
          submit={current ? "Save" : "Restore the case"}
          save={() =>
            current
              ? write("POST", casePath(id), { ...value, revision })
              : write("POST", "/cases", { ...value, id })
          }
          onSaved={() => {
            toast("Case saved");
            setDraft(undefined);
          }}
        >
          {draft && <Button onClick={() => setDraft(undefined)}>Discard changes</Button>}
          {current && (
            <Button
              variant="quiet"
              icon={Trash2}
              className="ml-auto"
              onClick={async () => (await remove(id)) && router.push(EVALS.path)}
            >
              Remove
            </Button>
          )}
        </CaseForm>
      </div>
      <div className="grid grid-cols-1 gap-4">
        {current && <Isolation of={current} />}
        <Panel title="Latest results">
          {runs.length === 0 && <p className="px-4 pb-4 text-muted">No run has tried this case yet.</p>}
          <ol>
            {runs.map((run) => (
              <li
                key={run.run_id}
                className="flex min-h-10 flex-wrap items-center gap-x-2 border-t px-4 py-1.5"
              >
                <Link href={runPage(run.run_id, { case: id })} className="drill">
                  <Instant value={run.ended_at} />
                </Link>{" "}
                <span className="mr-auto text-muted text-xs">
                  {[run.mode !== "library" && MODES[run.mode], current && !run.current && "Another version"]
                    .filter(Boolean)
                    .join(" · ")}
                </span>{" "}
                <Tally {...run} />
              </li>
            ))}
          </ol>
        </Panel>
        {history.length > 0 && <CaseHistory history={history} onReuse={edit} />}
      </div>
    </div>
  );
}
