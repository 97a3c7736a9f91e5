import { sql } from "drizzle-orm";
import type { Day } from "@/core/days";
import { dailyListings, dailySkills, dailyTasks, rollupColumn } from "../schema/rollups";
import type { Tables } from "../store";

// Over all time, whatever a report's filters.

export function getSkillSightings({ db }: Tables) {
  const column = (name: string) => rollupColumn("skills", name);
  const daysWith = (counter: string) => sql`case when ${column(counter)} > 0 then ${column("day")} end`;
  return db
    .select({
      scope: sql<number>`${column("scope")}`,
      skill: sql<string>`${column("skill")}`,
      firstSeen: sql<Day>`min(${column("day")})`,
      firstExisted: sql<Day | null>`min(${daysWith("exists")})`,
      lastLoaded: sql<Day | null>`max(${daysWith("loads")})`,
    })
    .from(dailySkills)
    .groupBy(column("scope"), column("skill"))
    .all();
}

export function getListingSightings(tables: Tables) {
  const column = (name: string) => rollupColumn("listings", name);
  const { dayOf } = tables.settings.calendar();
  const carried = tables.db
    .select({
      scope: sql<number>`${column("scope")}`,
      listing: sql<number>`${column("listing")}`,
      firstSeen: sql<Day>`min(${column("day")})`,
    })
    .from(dailyListings)
    .groupBy(column("scope"), column("listing"))
    .all();
  const idle = tables.idleListings
    .firstTimes()
    .map(({ scope, listing, time }) => ({ scope, listing, firstSeen: dayOf(time) }));
  return [...carried, ...idle];
}

export const getScopesWithTasks = ({ db }: Tables): number[] =>
  db
    .selectDistinct({ scope: sql<number>`${rollupColumn("tasks", "scope")}` })
    .from(dailyTasks)
    .all()
    .map((row) => row.scope);
