"use client";

import { Download, GitCompareArrows, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import type { RunDetail } from "@/core/api/eval-runs";
import { countRechecks } from "@/core/eval-run";
import { apiUrl, write } from "../data/client";
import { useReport } from "../data/use-report";
import { useWrite } from "../data/use-write";
import { PageHeader } from "../shell/page-header";
import { Button, buttonStyle } from "../ui/button";
import { formatDuration, plural } from "../ui/format-numbers";
import { Link } from "../ui/link";
import { Loaded } from "../ui/loaded";
import { Notice } from "../ui/notice";
import { Popover } from "../ui/popover";
import { comparePage, EVALS, runPath } from "./addresses";
import { RunOutcome } from "./badges";
import { ConfusionMatrix } from "./confusion-matrix";
import { Measures } from "./measures";
import { RunCases } from "./run-cases";
import { IsolationPanel, PositionPanel, SkillsPanel } from "./run-tables";
import { headlineOf, RunSetup, titleOf } from "./run-words";
import { useGateDifference, Victims } from "./victims";

/** A run hardly ever changes, and may be megabytes. */
const REFRESH_MS = 600_000;

export function RunPage({ id }: { id: string }) {
  const report = useReport<RunDetail>(runPath(id), {}, REFRESH_MS);
  const { data } = report;
  return (
    <>
      <PageHeader
        parent={EVALS}
        title={data ? titleOf(data.summary) : "Run"}
        lead={data && <RunSetup run={data.summary} />}
        actions={data && <Actions detail={data} />}
      />
      <Loaded report={report} height={480}>
        {(detail) => <Run detail={detail} />}
      </Loaded>
    </>
  );
}

function Actions({ detail: { summary, baseline_id } }: { detail: RunDetail }) {
  const router = useRouter();
  const { run } = useWrite();
  const remove = () =>
    run(async () => {
      await write("DELETE", runPath(summary.id));
      router.push(EVALS.path);
    });
  return (
    <>
      <Popover
        label="Delete the run"
        trigger={<Button variant="quiet" icon={Trash2} aria-label="Delete the run" />}
      >
        <div className="grid w-64 gap-2 p-3">
          Its results will no longer count in any case’s state.
          <Button onClick={remove}>Delete it for good</Button>
        </div>
      </Popover>
      <a href={apiUrl(runPath(summary.id), { format: "file" })} download className={buttonStyle()}>
        <Download aria-hidden />
        JSON
      </a>
      {baseline_id && summary.status !== "error" && (
        <Link href={comparePage(summary.id, baseline_id)} className={buttonStyle("primary")}>
          <GitCompareArrows aria-hidden />
          Compare
        </Link>
      )}
    </>
  );
}

function Run({ detail }: { detail: RunDetail }) {
  const { summary, run, scores, baseline_id } = detail;
  const difference = useGateDifference(summary.regressed && baseline_id ? run.id : undefined);
  const firstError = run.results
    .flatMap(({ attempts }) => attempts)
    .find(({ status }) => status === "error")?.error;
  const rechecks = countRechecks(run);
  const facts = [
    `${plural(summary.attempts, "attempt")}${rechecks > 0 ? ` (${plural(rechecks, "recheck")})` : ""}`,
    plural(run.library.length, "skill"),
    formatDuration(Math.max(0, Date.parse(run.ended_at) - Date.parse(run.started_at))),
    summary.cost_usd !== null && `≈$${summary.cost_usd.toFixed(2)}`,
  ];
  return (
    <div className="grid grid-cols-1 gap-4">
      <section aria-label="Scores" className="card">
        {summary.status !== "error" && run.mode !== "isolation" && <Measures run={summary} />}
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1 px-4 py-3">
          <RunOutcome run={summary} /> <h2 className="mr-auto font-medium">{headlineOf(summary)}</h2>{" "}
          <p className="text-muted text-xs">{facts.filter(Boolean).join(" · ")}</p>
          <Victims victims={difference?.comparison.victims} className="w-full" />
        </div>
      </section>
      {summary.errors > 0 && (
        <Notice tone="warn">
          <strong>{plural(summary.errors, "attempt")} gave no result. Errors count in no rate.</strong>{" "}
          {firstError && `The first: ${firstError.slice(0, 400)}`}
        </Notice>
      )}
      {scores.isolation.length > 0 && <IsolationPanel detail={detail} />}
      <RunCases detail={detail} regressions={difference?.comparison.regressions} />
      {scores.confusion.length > 0 && <ConfusionMatrix detail={detail} />}
      {scores.skills.length > 0 && <SkillsPanel detail={detail} />}
      {scores.by_position.length > 0 && <PositionPanel detail={detail} />}
    </div>
  );
}
