import { eq, sql } from "drizzle-orm";
import { digest } from "@/core/digest";
import type { Database } from "./connection";
import { Memo } from "./memo";
import { placeholdersFor } from "./placeholders";
import { contexts } from "./schema/facts";

/** Each distinct value of TaskFacts.contexts is stored once. */
export function contextStore(db: Database) {
  const value = sql.placeholder("value");
  const byHash = db.select({ id: contexts.id }).from(contexts).where(eq(contexts.hash, value)).prepare();
  const byId = db.select({ sets: contexts.sets }).from(contexts).where(eq(contexts.id, value)).prepare();
  const insert = db.insert(contexts).values(placeholdersFor(contexts)).prepare();
  const ids = new Memo<string, number>(50_000);

  return {
    intern(skillSets: string[][]): number {
      const sets = JSON.stringify(skillSets);
      return ids.get(
        digest(sets),
        (hash) =>
          byHash.get({ value: hash })?.id ?? Number(insert.run({ id: null, hash, sets }).lastInsertRowid),
      );
    },
    get: (id: number): string[][] => JSON.parse(byId.get({ value: id })?.sets ?? "[]"),
  };
}
