import type { ReportFilter } from "@/core/api/common";
import type { TriageHealth } from "@/core/api/triage";
import { sumOf } from "@/core/collections";
import type { Counter } from "@/core/rollups";
import { ratio, wilsonInterval } from "@/core/statistics";
import { getOpenTimes } from "@/db/queries/feedback";
import { ALL_TIME, openPeriod, type ReportContext } from "../period";
import { getBacklog } from "./backlog";

/** The response rate is the period's. An item waits whatever the period, so the queue's age ignores it. */
export function getTriageHealth(context: ReportContext, filter: ReportFilter): TriageHealth {
  const { tables, totals, scope } = openPeriod(context, filter);
  const byPeople = totals.sum("tasks", ["scope"]).filter((row) => !scope(row.scope).automated);
  const total = (counter: Counter<"tasks">) => sumOf(byPeople, (row) => row[counter]);
  const [rated, imported] = [total("ratedByPerson"), total("imported")];
  const tasks = total("facts") - imported;

  const open = getOpenTimes(tables, openPeriod(context, { ...filter, ...ALL_TIME }).selection);
  const middle = open.slice((open.length - 1) >> 1, (open.length >> 1) + 1);
  const ageOf = (time: number | undefined) =>
    time === undefined ? null : Math.max(0, Math.round(context.now - time));
  return {
    tasks,
    rated,
    with_feedback: total("withFeedback"),
    response_rate: ratio(rated, tasks),
    interval: wilsonInterval(rated, tasks),
    left_out: imported,
    open: open.length,
    oldest_open_ms: ageOf(open[0]),
    median_open_ms: ageOf(middle.length > 0 ? sumOf(middle, (time) => time) / middle.length : undefined),
    backlog: getBacklog(context, filter).total,
  };
}
