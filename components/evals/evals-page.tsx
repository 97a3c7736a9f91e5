"use client";

import { Plus } from "lucide-react";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import type { CaseList } from "@/core/api/cases";
import type { List } from "@/core/api/common";
import type { RunSummary } from "@/core/api/eval-runs";
import { usePagedReport, useReport } from "../data/use-report";
import { PageHeader } from "../shell/page-header";
import { buttonStyle } from "../ui/button";
import { plural } from "../ui/format-numbers";
import { Link } from "../ui/link";
import { Tabs } from "../ui/tabs";
import { newCasePage } from "./addresses";
import { CasesList } from "./cases-list";
import { CoverageList } from "./coverage-list";
import { ExportLink, ExportMenu } from "./export-menu";
import { HowToRun } from "./how-to-run";
import { ImportMenu } from "./import-menu";
import { LatestRun } from "./latest-run";
import { RunsList } from "./runs-list";

const VIEWS = ["cases", "coverage", "runs"] as const;

export function EvalsPage() {
  const [view] = useQueryState("view", parseAsStringLiteral(VIEWS).withDefault("cases"));
  const cases = useReport<CaseList>("/cases", { limit: 1 }).data;
  const [size, unrun] = [cases?.set_size ?? 0, cases?.states.unrun ?? 0];
  const runs = usePagedReport<List<RunSummary>>("/eval-runs", {});
  return (
    <>
      <PageHeader
        title="Evals"
        lead="Does the library still load the right skills?"
        actions={
          <>
            <ImportMenu />
            {size > 0 && <ExportMenu />}
            {size > 0 && (
              <span className="flex max-sm:hidden">
                <ExportLink format="skillwatch" name="cases.yaml" />
              </span>
            )}
            <Link href={newCasePage()} className={buttonStyle("primary")}>
              <Plus aria-hidden />
              New case
            </Link>
          </>
        }
      />
      {unrun > 0 && (
        <HowToRun
          title={`${plural(unrun, "case has", "cases have")} not been run against the whole library yet`}
        />
      )}
      <LatestRun />
      <Tabs
        label="Parts of the eval set"
        tabs={[
          { label: "Cases", href: "/evals", current: view === "cases", count: size },
          { label: "Coverage", href: "/evals?view=coverage", current: view === "coverage" },
          { label: "Runs", href: "/evals?view=runs", current: view === "runs", count: runs.data?.total },
        ]}
      />
      {view === "cases" && <CasesList />}
      {view === "coverage" && <CoverageList />}
      {view === "runs" && <RunsList runs={runs} />}
    </>
  );
}
