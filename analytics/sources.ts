import type { List, Paging, ReportFilter } from "@/core/api/common";
import type { SourceRow } from "@/core/api/sources";
import { compareText, groupBy, sumOf } from "@/core/collections";
import { type Day, formatTime } from "@/core/days";
import { type Counter, UNKNOWN } from "@/core/rollups";
import { channelOf, RATING_LINK_SOURCE } from "@/core/sources";
import { ratio } from "@/core/statistics";
import { blindSpotsOf } from "./blind-spots";
import { pageOf } from "./paging";
import { ALL_TIME, openPeriod, type Period, type ReportContext } from "./period";

/** A source is regular with this many days of tasks in the four weeks before its last. */
const REGULAR_DAYS = 8;
const HABIT_DAYS = 28;
const SHORTEST_SILENCE_DAYS = 2;

/** Each channel of each agent that has ever reported: quiet ones first, then the busiest. */
export function getSources(context: ReportContext, query: ReportFilter & Paging): List<SourceRow> {
  const period = openPeriod(context, query);
  const ever = openPeriod(context, { ...query, ...ALL_TIME });
  const keyOf = (row: { scope: number; source: string }) =>
    JSON.stringify([period.scope(row.scope).agent, row.source]);
  const inPeriod = groupBy(period.totals.sum("sources", ["scope", "source", "session", "user"]), keyOf);
  const rejections = period.tables.rejections.within(period.range);

  const rows = [...groupBy(ever.totals.sum("sources", ["scope", "source", "day"]), keyOf)].map(
    ([key, history]) => {
      const [agent, source]: [string, string] = JSON.parse(key);
      const days = [...new Set(history.map((row) => row.day))].sort((a, b) => a - b);
      const sessions = inPeriod.get(key) ?? [];
      const total = (counter: Counter<"sources">) => sumOf(sessions, (row) => row[counter]);
      const people = sessions.filter((row) => row.user !== UNKNOWN && !period.scope(row.scope).automated);
      return {
        agent: agent || null,
        source,
        last_seen: formatTime(
          lastTaskTime(ever, source, days.at(-1) as Day, new Set(history.map((row) => row.scope))),
        ),
        // People rate when they like, so a pause in ratings is no broken connection.
        quiet: source !== RATING_LINK_SOURCE && hasGoneQuiet(days, period.today),
        sessions: new Set(sessions.map((row) => row.session)).size,
        people: new Set(people.map((row) => row.user)).size,
        tasks: total("facts"),
        loads: total("loads"),
        unattributed: total("unattributed"),
        unattributed_share: ratio(total("unattributed"), total("loads") + total("unattributed")),
        rejected: sumOf(rejections, (row) => (row.agent === agent && row.source === source ? row.count : 0)),
        coverage: {
          listing: total("listed"),
          usage: total("withUsage"),
          outcome: total("judged"),
          latency: total("timedLoads"),
          size: total("sizedLoads"),
        },
        cannot_see: blindSpotsOf(agent, source),
      };
    },
  );

  rows.sort(
    (a, b) =>
      Number(b.quiet) - Number(a.quiet) ||
      b.tasks - a.tasks ||
      compareText(`${a.agent} ${a.source}`, `${b.agent} ${b.source}`),
  );
  return pageOf(rows, query);
}

/** Silent for longer than any pause in its last four weeks, so that a weekend is no alarm. After four weeks it is simply gone. */
function hasGoneQuiet(activeDays: Day[], today: Day): boolean {
  const last = activeDays.at(-1) as Day;
  const habit = activeDays.filter((day) => day > last - HABIT_DAYS);
  const longestPause = Math.max(...habit.map((day, index) => day - (habit[index - 1] ?? day - 1) - 1));
  const silence = today - last - 1;
  return (
    habit.length >= REGULAR_DAYS &&
    silence > longestPause &&
    silence >= SHORTEST_SILENCE_DAYS &&
    silence <= HABIT_DAYS
  );
}

function lastTaskTime(
  { tables, calendar, selection }: Period,
  channel: string,
  day: Day,
  scopes: Set<number>,
): number {
  return tables.tasks
    .startedBetween(calendar.startOf(day), calendar.startOf(day + 1), selection.user)
    .filter(
      ({ scope, facts }) =>
        scopes.has(scope) && facts.sources.some((source) => channelOf(source) === channel),
    )
    .reduce((latest, { facts }) => Math.max(latest, facts.end ?? facts.start), calendar.startOf(day));
}
