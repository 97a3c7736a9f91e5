import { and, desc, eq, getTableColumns, sql } from "drizzle-orm";
import { failures, tasks } from "../schema/facts";
import type { Tables } from "../store";
import { isSelected, type Selection } from "./selection";

/** Newest first. */
export const getFailures = ({ db }: Tables, selection: Selection, skill?: string) =>
  db
    .select(getTableColumns(failures))
    .from(failures)
    .innerJoin(tasks, eq(tasks.id, failures.task))
    .where(and(isSelected(selection), skill === undefined ? undefined : eq(failures.skill, skill)))
    .orderBy(desc(failures.time), desc(tasks.key), desc(failures.version))
    .all();

/** Looks up the first failure of a cause, over all time. */
export function firstFailureFinder({ db }: Tables) {
  const first = db
    .select({ time: failures.time, version: failures.version })
    .from(failures)
    .where(eq(failures.cause, sql.placeholder("cause")))
    .orderBy(failures.time, failures.version)
    .limit(1)
    .prepare();
  return (cause: string) => first.get({ cause });
}
