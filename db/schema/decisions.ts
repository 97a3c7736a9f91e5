import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

// What people decided. A rebuild never touches these tables, so they hold senders' ids, not row numbers.

export const settings = sqliteTable("settings", {
  name: text().primaryKey(),
  value: text().notNull(),
});

/** Feedback with no row here is open. */
export const triage = sqliteTable("triage", {
  feedbackId: text("feedback_id").primaryKey(),
  status: text().$type<"promoted" | "dismissed">().notNull(),
  decidedAt: integer("decided_at").notNull(),
  decidedBy: text("decided_by").notNull(),
});

export const cases = sqliteTable("cases", {
  id: text().primaryKey(),
  prompt: text().notNull(),
  expectedSkills: text("expected_skills", { mode: "json" }).$type<string[]>().notNull(),
  forbiddenSkills: text("forbidden_skills", { mode: "json" }).$type<string[]>().notNull(),
  feedbackId: text("feedback_id").unique(),
  taskId: text("task_id"),
  sessionId: text("session_id"),
  createdAt: integer("created_at").notNull(),
  createdBy: text("created_by").notNull(),
});
