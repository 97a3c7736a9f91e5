import { parseAsStringLiteral, useQueryState } from "nuqs";
import type { List } from "@/core/api/common";
import type { RunSummary } from "@/core/api/eval-runs";
import { useReport } from "../data/use-report";
import { Link, MoreLink } from "../ui/link";
import { Loaded } from "../ui/loaded";
import { comparePage, runPage } from "./addresses";
import { RunOutcome } from "./badges";
import { MEASURES, Measures } from "./measures";
import { RunTrend } from "./run-trend";
import { headlineOf, RunSetup, titleOf } from "./run-words";
import { useGateDifference, Victims } from "./victims";

const RUNS_DRAWN = 30;

/** The page's answer: the latest whole-library run, and how the same agent did before. */
export function LatestRun() {
  const query = { mode: "library", limit: RUNS_DRAWN };
  const library = useReport<List<RunSummary>>("/eval-runs", query);
  const agent = library.data?.items[0]?.agent;
  const isMixed = library.data?.items.some((run) => run.agent !== agent);
  const ofAgent = useReport<List<RunSummary>>("/eval-runs", isMixed ? { ...query, agent } : null);
  const trend = isMixed ? ofAgent : library;
  if (library.data?.total === 0) return null;
  return (
    <section aria-label="Latest run" className="card flex flex-col">
      <Loaded report={trend} height={360}>
        {({ items }) => items[0] && <Answer latest={items[0]} runs={items} csv={trend.csv} />}
      </Loaded>
    </section>
  );
}

function Answer({ latest, runs, csv }: { latest: RunSummary; runs: RunSummary[]; csv: string }) {
  const [measure, choose] = useQueryState("measure", parseAsStringLiteral(MEASURES).withDefault("accuracy"));
  const [measured, earlier] = runs.filter(({ status }) => status !== "error");
  const difference = useGateDifference(measured === latest && earlier ? latest.id : undefined);
  // Rates over different cases differ for that reason alone.
  const alike = difference?.comparison.not_compared.length === 0 ? difference.baseline : undefined;
  return (
    <>
      <div className="flex flex-wrap items-start gap-x-4 gap-y-1 border-b py-3 pr-2 pl-4 last:border-b-0">
        <div className="min-w-0 flex-1 basis-72">
          <h2 className="flex flex-wrap items-center gap-x-2 font-semibold text-base">
            <RunOutcome run={latest} /> {headlineOf(latest)}
          </h2>
          <p className="wrap-anywhere mt-0.5 text-muted text-xs">
            {titleOf(latest)} · <RunSetup run={latest} />
            {difference && ` · compared with ${titleOf(difference.baseline)}`}
          </p>
          <Victims victims={difference?.comparison.victims} className="mt-2" />
          {measured && measured !== latest && (
            <p className="mt-2 text-muted">
              The figures below are those of{" "}
              <Link href={runPage(measured.id)} className="drill">
                the last run that had a result
              </Link>
              .
            </p>
          )}
        </div>
        <div className="flex max-sm:-ml-2">
          {difference && (
            <MoreLink href={comparePage(latest.id, difference.baseline.id)}>What changed</MoreLink>
          )}
          <MoreLink href={runPage(latest.id)}>Open the run</MoreLink>
        </div>
      </div>
      {measured && <Measures run={measured} baseline={alike} choice={{ chosen: measure, choose }} />}
      {measured && <RunTrend runs={runs} measure={measure} csv={csv} />}
    </>
  );
}
