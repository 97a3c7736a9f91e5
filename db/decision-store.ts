import { desc, eq } from "drizzle-orm";
import type { EvalCase } from "@/core/api/cases";
import type { FeedbackStatus } from "@/core/api/feedback";
import { formatTime } from "@/core/days";
import type { Database } from "./connection";
import { cases, triage } from "./schema/decisions";

/** Who decided, and when. */
export interface Decider {
  actor: string;
  now: number;
}

const toCase = (row: typeof cases.$inferSelect): EvalCase => ({
  id: row.id,
  prompt: row.prompt,
  expected_skills: row.expectedSkills,
  forbidden_skills: row.forbiddenSkills,
  feedback_id: row.feedbackId,
  task_id: row.taskId,
  session_id: row.sessionId,
  created_at: formatTime(row.createdAt),
  created_by: row.createdBy,
});

export function decisionStore(db: Database) {
  return {
    setStatus(feedbackId: string, status: FeedbackStatus, { actor, now }: Decider): void {
      db.delete(triage).where(eq(triage.feedbackId, feedbackId)).run();
      if (status !== "open")
        db.insert(triage).values({ feedbackId, status, decidedAt: now, decidedBy: actor }).run();
    },

    caseOfFeedback(feedbackId: string): EvalCase | undefined {
      const row = db.select().from(cases).where(eq(cases.feedbackId, feedbackId)).get();
      return row && toCase(row);
    },

    /** Saving a case again changes what it asks and expects, not where it came from. */
    saveCase(values: typeof cases.$inferInsert): EvalCase {
      const { prompt, expectedSkills, forbiddenSkills } = values;
      return toCase(
        db
          .insert(cases)
          .values(values)
          .onConflictDoUpdate({ target: cases.id, set: { prompt, expectedSkills, forbiddenSkills } })
          .returning()
          .get(),
      );
    },

    removeCase(id: string): EvalCase | undefined {
      const row = db.delete(cases).where(eq(cases.id, id)).returning().get();
      return row && toCase(row);
    },

    allCases: (): EvalCase[] =>
      db.select().from(cases).orderBy(desc(cases.createdAt), cases.id).all().map(toCase),
  };
}
