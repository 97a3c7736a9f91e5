import { and, desc, eq, gt, lt, lte, sql } from "drizzle-orm";
import { MAIN_THREAD } from "@/core/task-facts";
import type { Database } from "./connection";
import { placeholdersFor } from "./placeholders";
import { checkpoints } from "./schema/facts";

export function checkpointStore(db: Database) {
  const inSession = eq(checkpoints.session, sql.placeholder("session"));
  const time = sql.placeholder("time");
  const latest = (...conditions: Parameters<typeof and>) =>
    db
      .select()
      .from(checkpoints)
      .where(and(inSession, eq(checkpoints.thread, sql.placeholder("thread")), ...conditions))
      .orderBy(desc(checkpoints.cut))
      .limit(1)
      .prepare();
  const before = latest(lt(checkpoints.cut, time), lt(checkpoints.anchor, time));
  const upTo = latest(lte(checkpoints.cut, time));
  const removeAfter = db
    .delete(checkpoints)
    .where(and(inSession, gt(checkpoints.cut, time)))
    .prepare();
  const insert = db.insert(checkpoints).values(placeholdersFor(checkpoints)).prepare();

  return {
    /** The latest cut that a change at this time leaves valid. Every checkpoint has a main row. */
    cutBefore: (session: number, change: number): number | undefined =>
      before.get({ session, thread: MAIN_THREAD, time: change })?.cut,

    /** A checkpoint stores only the threads that changed since the one before. */
    stateAt: (session: number, thread: string, cut: number): string | undefined =>
      upTo.get({ session, thread, time: cut })?.state,

    removeAfter(session: number, cut: number): void {
      removeAfter.run({ session, time: cut });
    },

    save(checkpoint: typeof checkpoints.$inferInsert): void {
      insert.run(checkpoint);
    },
  };
}
