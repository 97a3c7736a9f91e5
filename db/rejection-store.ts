import { between, desc, lt, sql } from "drizzle-orm";
import type { DayRange } from "@/core/days";
import type { Database } from "./connection";
import { rejections } from "./schema/event-log";

export type RejectionCount = typeof rejections.$inferSelect;

/** A broken sender can invent names without end, so only the latest rows are kept. */
const ROWS_KEPT = 5_000;

export function rejectionStore(db: Database) {
  const newestFirst = () => db.select().from(rejections).orderBy(desc(rejections.lastTime));

  return {
    add(counts: RejectionCount[]): void {
      for (const { count, lastTime, lastMessage, ...key } of counts) {
        db.insert(rejections)
          .values({ ...key, count, lastTime, lastMessage })
          .onConflictDoUpdate({
            target: [rejections.day, rejections.agent, rejections.source, rejections.reason],
            set: { count: sql`${rejections.count} + ${count}`, lastTime, lastMessage },
          })
          .run();
      }
      const oldest = newestFirst().limit(1).offset(ROWS_KEPT).get();
      if (oldest) db.delete(rejections).where(lt(rejections.lastTime, oldest.lastTime)).run();
    },

    latest: (): RejectionCount | undefined => newestFirst().limit(1).get(),

    /** Newest first. */
    within: ({ from, to }: DayRange): RejectionCount[] =>
      newestFirst()
        .where(between(rejections.day, from, to))
        .all(),
  };
}
