import { and, between, eq, sql } from "drizzle-orm";
import type { DayRange } from "@/core/days";
import { countersOf, keysOf, ROLLUP_NAMES, type RollupName, type RollupRows } from "@/core/rollups";
import type { Database } from "./connection";
import { placeholdersFor } from "./placeholders";
import { ROLLUP_TABLES, rollupColumn } from "./schema/rollups";

function prepareRollup(db: Database, name: RollupName) {
  const table = ROLLUP_TABLES[name];
  const column = (key: string) => rollupColumn(name, key);
  const counters = countersOf(name);
  const added = (counter: string) =>
    sql`${column(counter)} + excluded.${sql.identifier(column(counter).name)}`;
  const sameKeys = keysOf(name).map((key) => eq(column(key), sql.placeholder(key)));
  return {
    name,
    counters,
    add: db
      .insert(table)
      .values(placeholdersFor(table))
      .onConflictDoUpdate({
        target: keysOf(name).map(column),
        set: Object.fromEntries(counters.map((counter) => [counter, added(counter)])),
      })
      .prepare(),
    removeIfEmpty: db
      .delete(table)
      .where(and(...sameKeys, eq(column("facts"), 0)))
      .prepare(),
  };
}

export function rollupStore(db: Database) {
  const rollups = ROLLUP_NAMES.map((name) => prepareRollup(db, name));

  return {
    apply(changes: RollupRows): void {
      for (const { name, counters, add, removeIfEmpty } of rollups) {
        for (const row of changes.all(name)) {
          if (counters.every((counter) => row[counter] === 0)) continue;
          add.run(row);
          if (row.facts < 0) removeIfEmpty.run(row);
        }
      }
    },

    clear({ from, to }: DayRange): void {
      for (const name of ROLLUP_NAMES) {
        db.delete(ROLLUP_TABLES[name])
          .where(between(rollupColumn(name, "day"), from, to))
          .run();
      }
    },
  };
}
