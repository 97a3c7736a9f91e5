import { eq, sql } from "drizzle-orm";
import type { Database } from "./connection";
import { placeholdersFor } from "./placeholders";
import { idleListings } from "./schema/facts";

type IdleListing = Omit<typeof idleListings.$inferSelect, "session">;

export function idleListingStore(db: Database) {
  const remove = db
    .delete(idleListings)
    .where(eq(idleListings.session, sql.placeholder("session")))
    .prepare();
  const insert = db.insert(idleListings).values(placeholdersFor(idleListings)).prepare();

  return {
    replace(session: number, idle: IdleListing[]): void {
      remove.run({ session });
      for (const listing of idle) insert.run({ ...listing, session });
    },

    firstTimes: (): IdleListing[] =>
      db
        .select({
          scope: idleListings.scope,
          listing: idleListings.listing,
          time: sql<number>`min(${idleListings.time})`,
        })
        .from(idleListings)
        .groupBy(idleListings.scope, idleListings.listing)
        .all(),
  };
}
