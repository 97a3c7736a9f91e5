import { and, countDistinct, eq, inArray, isNotNull, sql } from "drizzle-orm";
import { loads, scopes, tasks } from "../schema/facts";
import type { Tables } from "../store";
import { isSelected, type Selection } from "./selection";

export const getUsers = ({ db }: Tables): string[] =>
  db
    .selectDistinct({ user: sql<string>`${tasks.user}` })
    .from(tasks)
    .where(isNotNull(tasks.user))
    .orderBy(tasks.user)
    .all()
    .map((row) => row.user);

/** How many people and sessions loaded a skill. Neither adds up across days, so no rollup has them. */
export function getReach({ db }: Tables, selection: Selection, skill: string) {
  const loadedIt = inArray(
    tasks.id,
    db.select({ task: loads.task }).from(loads).where(eq(loads.skill, skill)),
  );
  const reach = db
    .select({
      people: countDistinct(sql`case when not ${scopes.automated} then ${tasks.user} end`),
      sessions: countDistinct(tasks.session),
    })
    .from(tasks)
    .innerJoin(scopes, eq(scopes.id, tasks.scope))
    .where(and(isSelected(selection), loadedIt))
    .get();
  return reach ?? { people: 0, sessions: 0 };
}
