import { and, asc, eq, gt, sql } from "drizzle-orm";
import type { Database } from "./connection";
import { placeholdersFor } from "./placeholders";
import { sessionLinks, sessions } from "./schema/event-log";

export function sessionStore(db: Database) {
  const id = sql.placeholder("id");
  const byId = db.select().from(sessions).where(eq(sessions.id, id)).prepare();
  const byName = db
    .select({ id: sessions.id })
    .from(sessions)
    .where(
      and(eq(sessions.name, sql.placeholder("name")), eq(sessions.standalone, sql.placeholder("standalone"))),
    )
    .prepare();
  const insert = db.insert(sessions).values(placeholdersFor(sessions)).prepare();
  const setSummary = db
    .update(sessions)
    .set({ summary: sql`${sql.placeholder("summary")}` })
    .where(eq(sessions.id, id))
    .prepare();
  const linksOf = db.select().from(sessionLinks).where(eq(sessionLinks.session, id)).prepare();
  const insertLink = db
    .insert(sessionLinks)
    .values(placeholdersFor(sessionLinks))
    .onConflictDoNothing()
    .prepare();

  return {
    intern: (name: string, standalone: boolean): number =>
      byName.get({ name, standalone: Number(standalone) })?.id ??
      Number(insert.run({ id: null, name, standalone, summary: null }).lastInsertRowid),

    get: (session: number) => byId.get({ id: session }),

    setSummary(session: number, summary: string): void {
      setSummary.run({ id: session, summary });
    },

    link(session: number, other: number): void {
      insertLink.run({ session, other });
      insertLink.run({ session: other, other: session });
    },

    linkedTo: (session: number): number[] => linksOf.all({ id: session }).map((link) => link.other),

    idsAfter: (session: number, limit: number): number[] =>
      db
        .select({ id: sessions.id })
        .from(sessions)
        .where(gt(sessions.id, session))
        .orderBy(asc(sessions.id))
        .limit(limit)
        .all()
        .map((row) => row.id),
  };
}
