import { groupBy, sumOf } from "@/core/collections";
import type { Day } from "@/core/days";
import type { Period } from "./period";
import type { SkillHistory } from "./skill-history";

/** Tasks of sessions that sent no listing, by day and scope. */
export const unlistedTasks = (period: Period) =>
  period.totals.sum("tasks", ["day", "scope"]).filter((row) => row.assumed > 0);

export const isKnownBy = (known: ReadonlyMap<string, Day>, skill: string, day: Day): boolean =>
  (known.get(skill) ?? Number.POSITIVE_INFINITY) <= day;

/** For each skill, the tasks that are assumed to have been offered it. */
export function countAssumedOffers(period: Period, history: SkillHistory): Map<string, number> {
  const offers = new Map<string, number>();
  for (const [known, rows] of groupBy(unlistedTasks(period), (row) => history.knownIn(row.scope))) {
    for (const [skill, since] of known) {
      offers.set(
        skill,
        (offers.get(skill) ?? 0) + sumOf(rows, (row) => (row.day >= since ? row.assumed : 0)),
      );
    }
  }
  return offers;
}
