import { and, eq, gte, lt, max, min, notInArray, sql } from "drizzle-orm";
import type { FiledTask } from "@/core/roll-up-task";
import { ASSUMED_LISTING, NO_LISTING } from "@/core/rollups";
import { inputTokensOf, wentBadly } from "@/core/task-facts";
import type { Database } from "./connection";
import { placeholdersFor } from "./placeholders";
import { failures, feedback, loads, tasks } from "./schema/facts";

export type TaskRecord = typeof tasks.$inferSelect;

export const filedTask = (record: TaskRecord): FiledTask => ({ ...record, facts: JSON.parse(record.facts) });

export function taskStore(db: Database) {
  const session = sql.placeholder("session");
  const id = sql.placeholder("id");
  const since = db
    .select()
    .from(tasks)
    .where(and(eq(tasks.session, session), gte(tasks.anchor, sql.placeholder("anchor"))))
    .prepare();
  const anchorOf = db
    .select({ anchor: tasks.anchor })
    .from(tasks)
    .where(and(eq(tasks.key, sql.placeholder("key")), eq(tasks.session, session)))
    .prepare();
  const insertTask = db.insert(tasks).values(placeholdersFor(tasks)).prepare();
  const insertLoad = db.insert(loads).values(placeholdersFor(loads)).prepare();
  const insertFailure = db.insert(failures).values(placeholdersFor(failures)).prepare();
  const insertFeedback = db.insert(feedback).values(placeholdersFor(feedback)).prepare();
  const removeParts = [loads, failures, feedback].map((part) =>
    db.delete(part).where(eq(part.task, id)).prepare(),
  );
  const removeTask = db.delete(tasks).where(eq(tasks.id, id)).prepare();

  function remove(task: number): void {
    removeTask.run({ id: task });
    for (const statement of removeParts) statement.run({ id: task });
  }

  /** Keeps the row number of a task that it replaces, which cursors rely on. */
  function save(filed: FiledTask, anchor: number, json: string, replacing?: number): void {
    const { facts } = filed;
    const badly = wentBadly(facts);
    if (replacing !== undefined) remove(replacing);
    const task = insertTask.run({
      id: replacing ?? null,
      session: filed.session,
      key: facts.key,
      anchor,
      start: facts.start,
      scope: filed.scope,
      user: facts.attributes.user ?? null,
      listing: facts.assumed ? ASSUMED_LISTING : (facts.offered ?? NO_LISTING),
      context: filed.context,
      wentBadly: badly === undefined ? null : Number(badly),
      hasUsage: inputTokensOf(facts.threads) !== undefined,
      unsized: facts.unsized ?? false,
      promptRow: facts.promptRow ?? null,
      replyRow: facts.replyRow ?? null,
      facts: json,
    }).lastInsertRowid;

    for (const { skill, trigger, version = null, scope = null, latencyMs = null } of facts.loads) {
      insertLoad.run({ task, skill, trigger, version, scope, latencyMs });
    }
    for (const failure of facts.failures) {
      const { path = null, exitCode = null, version = null, messageRow = null } = failure;
      insertFailure.run({ ...failure, task, path, exitCode, version, messageRow });
    }
    for (const item of facts.feedback) insertFeedback.run({ ...item, task });
  }

  return {
    save,
    remove,

    /** Only damage leaves such rows, and a new task with the same row number would inherit them. */
    removeOrphans(): void {
      for (const part of [loads, failures, feedback]) {
        db.delete(part)
          .where(notInArray(part.task, db.select({ id: tasks.id }).from(tasks)))
          .run();
      }
    },

    ofSession: (owner: number, fromAnchor = 0): TaskRecord[] =>
      since.all({ session: owner, anchor: fromAnchor }),

    anchorOf: (owner: number, key: string): number | undefined =>
      anchorOf.get({ session: owner, key })?.anchor,

    startedBetween: (from: number, before: number, user?: string): FiledTask[] =>
      db
        .select()
        .from(tasks)
        .where(
          and(
            gte(tasks.start, from),
            lt(tasks.start, before),
            user === undefined ? user : eq(tasks.user, user),
          ),
        )
        .all()
        .map(filedTask),

    firstStart: (from = 0) =>
      db
        .select({ time: min(tasks.start) })
        .from(tasks)
        .where(gte(tasks.start, from))
        .get()?.time ?? undefined,
    lastStart: () =>
      db
        .select({ time: max(tasks.start) })
        .from(tasks)
        .get()?.time ?? undefined,
  };
}
