import { and, between, countDistinct, eq, sql } from "drizzle-orm";
import { groupBy, sumOf } from "@/core/collections";
import type { Day } from "@/core/days";
import { rollUpTask } from "@/core/roll-up-task";
import {
  type Counters,
  countersOf,
  type RollupKey,
  type RollupKeyValues,
  type RollupName,
  RollupRows,
} from "@/core/rollups";
import { ROLLUP_TABLES, rollupColumn } from "../schema/rollups";
import type { Tables } from "../store";
import { isAnyOf, type Selection } from "./selection";

export type Sum<Name extends RollupName, Key extends RollupKey<Name>> = Pick<RollupKeyValues, Key> &
  Counters<Name> & { firstDay: Day; lastDay: Day };

/** The rollups of a selection. */
export interface Totals {
  /** One row per value of the keys. `skill` narrows a rollup that has that key. */
  sum<Name extends RollupName, Key extends RollupKey<Name> = never>(
    name: Name,
    keys: Key[],
    skill?: string,
  ): Sum<Name, Key>[];
  countSessions(): number;
}

/** Stored rollups have no user in their key, so one person's are computed from that person's tasks. */
export const getTotals = (tables: Tables, selection: Selection): Totals =>
  selection.user === undefined ? storedTotals(tables, selection) : personalTotals(tables, selection);

function storedTotals({ db }: Tables, { range, scopes }: Selection): Totals {
  const selected = (name: RollupName) =>
    and(
      between(rollupColumn(name, "day"), range.from, range.to),
      scopes && isAnyOf(rollupColumn(name, "scope"), scopes),
    );

  return {
    sum<Name extends RollupName, Key extends RollupKey<Name>>(name: Name, keys: Key[], skill?: string) {
      const column = (key: string) => rollupColumn(name, key);
      const rows = db
        .select({
          ...Object.fromEntries(keys.map((key) => [key, column(key)])),
          ...Object.fromEntries(countersOf(name).map((counter) => [counter, sql`total(${column(counter)})`])),
          firstDay: sql`min(${column("day")})`,
          lastDay: sql`max(${column("day")})`,
        })
        .from(ROLLUP_TABLES[name as RollupName])
        .where(and(selected(name), skill === undefined ? undefined : eq(column("skill"), skill)))
        .groupBy(...keys.map(column))
        .all();
      return rows.filter((row) => row.firstDay !== null) as Sum<Name, Key>[];
    },

    countSessions: () =>
      db
        .select({ sessions: countDistinct(rollupColumn("sessions", "session")) })
        .from(ROLLUP_TABLES.sessions)
        .where(selected("sessions"))
        .get()?.sessions ?? 0,
  };
}

function personalTotals(tables: Tables, { times, scopes, user }: Selection): Totals {
  const { dayOf } = tables.settings.calendar();
  const inScope = scopes && new Set(scopes);
  const rows = new RollupRows();
  for (const task of tables.tasks.startedBetween(...times, user)) {
    if (inScope?.has(task.scope) ?? true) rollUpTask(rows, task, dayOf(task.facts.start), 1, tables.listings);
  }

  return {
    sum<Name extends RollupName, Key extends RollupKey<Name>>(name: Name, keys: Key[], skill?: string) {
      const all = [...rows.all(name)] as (RollupKeyValues & Counters<Name>)[];
      const matching = all.filter((row) => skill === undefined || row.skill === skill);
      return [...groupBy(matching, (row) => JSON.stringify(keys.map((key) => row[key]))).values()].map(
        (group) => ({
          ...Object.fromEntries(keys.map((key) => [key, group[0]?.[key]])),
          ...Object.fromEntries(
            countersOf(name).map((counter) => [counter, sumOf(group, (row) => row[counter])]),
          ),
          firstDay: group.reduce((first, row) => Math.min(first, row.day), Number.POSITIVE_INFINITY),
          lastDay: group.reduce((last, row) => Math.max(last, row.day), Number.NEGATIVE_INFINITY),
        }),
      ) as Sum<Name, Key>[];
    },

    countSessions: () => new Set([...rows.all("sessions")].map((row) => row.session)).size,
  };
}
