import {
  and,
  asc,
  count,
  countDistinct,
  desc,
  eq,
  exists,
  gte,
  isNotNull,
  isNull,
  lt,
  or,
  type SQL,
  type SQLWrapper,
  sql,
} from "drizzle-orm";
import type { Trigger } from "@/core/events";
import { ASSUMED_LISTING } from "@/core/rollups";
import type { TaskFacts } from "@/core/task-facts";
import { events, sessions } from "../schema/event-log";
import { failures, feedback, loads, tasks } from "../schema/facts";
import type { Tables } from "../store";
import { isAnyOf, isSelected, type Selection } from "./selection";

/** Loads of a copy that should lose are known by its scope or, where they name none, by its version. */
export interface LosingCopy {
  scopes: number[];
  from: number;
  user?: string;
  scope?: string;
  version?: string;
}

/** A task must meet every condition that is given. */
export interface TaskConditions {
  sessionName?: string;
  load?: {
    skill?: string;
    trigger?: Trigger;
    version?: string;
    latencyFrom?: number;
    latencyTo?: number;
    losing?: LosingCopy[];
  };
  failure?: { skill?: string; version?: string; cause?: string };
  /** Carried one of these listings, or sent none in one of these scopes from that time on. */
  offer?: { listings: number[]; assumed: { scopes: number[]; from: number; before: number }[] };
  contexts?: number[];
  /** In lower case. Each must be in one of the task's texts. */
  words?: string[];
  hasFeedback?: boolean;
  hasUsage?: boolean;
  isJudged?: boolean;
  wentBadly?: boolean;
}

export interface FoundTask {
  id: number;
  session: number;
  sessionName: string;
  anchor: number;
  facts: TaskFacts;
}

/** Where a page of tasks ends. Unlike an offset, it holds while new tasks arrive. */
export type TaskPosition = [start: number, key: string, sessionName: string];

const when = <Value>(value: Value | undefined, condition: (value: Value) => SQL | undefined) =>
  value === undefined ? undefined : condition(value);

const isLoadOf = ({ scopes, from, user, scope, version }: LosingCopy) =>
  and(
    isAnyOf(tasks.scope, scopes),
    gte(tasks.start, from),
    when(user, (name) => eq(tasks.user, name)),
    or(
      sql`false`,
      when(scope, (name) => eq(loads.scope, name)),
      when(version, (hash) => and(scope ? isNull(loads.scope) : undefined, eq(loads.version, hash))),
    ),
  );

const says = (row: SQLWrapper, word: string) =>
  sql`exists (select 1 from ${events} where ${events.row} = ${row} and text_holds(${events.reports}, ${word}))`;

function meets({ db }: Tables, conditions: TaskConditions) {
  const has = (part: typeof loads | typeof failures | typeof feedback, ...where: (SQL | undefined)[]) =>
    exists(
      db
        .select({ task: part.task })
        .from(part)
        .where(and(eq(part.task, tasks.id), ...where)),
    );
  return and(
    when(conditions.sessionName, (name) => eq(sessions.name, name)),
    when(conditions.load, (load) =>
      has(
        loads,
        when(load.skill, (skill) => eq(loads.skill, skill)),
        when(load.trigger, (trigger) => eq(loads.trigger, trigger)),
        when(load.version, (version) => eq(loads.version, version)),
        when(load.latencyFrom, (ms) => gte(loads.latencyMs, ms)),
        when(load.latencyTo, (ms) => lt(loads.latencyMs, ms)),
        when(load.losing, (copies) => or(sql`false`, ...copies.map(isLoadOf))),
      ),
    ),
    when(conditions.failure, (failure) =>
      has(
        failures,
        // The plus keeps SQLite on the index by task.
        when(failure.skill, (skill) => sql`+${failures.skill} = ${skill}`),
        when(failure.cause, (cause) => sql`+${failures.cause} = ${cause}`),
        when(failure.version, (version) => eq(failures.version, version)),
      ),
    ),
    when(conditions.offer, ({ listings, assumed }) =>
      or(
        isAnyOf(tasks.listing, listings),
        ...assumed.map(({ scopes, from, before }) =>
          and(
            eq(tasks.listing, ASSUMED_LISTING),
            gte(tasks.start, from),
            lt(tasks.start, before),
            isAnyOf(tasks.scope, scopes),
          ),
        ),
      ),
    ),
    when(conditions.contexts, (ids) => isAnyOf(tasks.context, ids)),
    ...(conditions.words ?? []).map((word) =>
      or(
        says(tasks.promptRow, word),
        says(tasks.replyRow, word),
        has(feedback, says(feedback.row, word)),
        has(failures, says(failures.messageRow, word)),
      ),
    ),
    conditions.hasFeedback ? has(feedback) : undefined,
    conditions.hasUsage ? eq(tasks.hasUsage, true) : undefined,
    conditions.isJudged ? isNotNull(tasks.wentBadly) : undefined,
    when(conditions.wentBadly, (badly) => eq(tasks.wentBadly, Number(badly))),
  );
}

const COLUMNS = {
  id: tasks.id,
  session: tasks.session,
  sessionName: sessions.name,
  anchor: tasks.anchor,
  facts: tasks.facts,
};
const ofItsSession = eq(sessions.id, tasks.session);
const select = ({ db }: Tables) => db.select(COLUMNS).from(tasks).innerJoin(sessions, ofItsSession);
const decode = <Row extends { facts: string }>(row: Row) => ({
  ...row,
  facts: JSON.parse(row.facts) as TaskFacts,
});

/** Newest first. */
export function getTasks(
  tables: Tables,
  selection: Selection,
  conditions: TaskConditions,
  limit: number,
  after?: TaskPosition,
): FoundTask[] {
  const follows = when(after, ([start, key, name]) =>
    and(
      sql`${tasks.start} <= ${start}`,
      sql`(${tasks.start}, ${tasks.key}, ${sessions.name}) < (${start}, ${key}, ${name})`,
    ),
  );
  return select(tables)
    .where(and(isSelected(selection), meets(tables, conditions), follows))
    .orderBy(desc(tasks.start), desc(tasks.key), desc(sessions.name))
    .limit(limit)
    .all()
    .map(decode);
}

export function countTasks(tables: Tables, selection: Selection, conditions: TaskConditions) {
  const counts = tables.db
    .select({ tasks: count(), sessions: countDistinct(tasks.session) })
    .from(tasks)
    .innerJoin(sessions, ofItsSession)
    .where(and(isSelected(selection), meets(tables, conditions)))
    .get();
  return counts ?? { tasks: 0, sessions: 0 };
}

export const getTasksByKey = (tables: Tables, key: string, sessionName?: string): FoundTask[] =>
  select(tables)
    .where(and(eq(tasks.key, key), meets(tables, { sessionName })))
    .all()
    .map(decode);

/** The ids of the tasks before and after this one in its session. */
export function getNeighbours({ db }: Tables, { session, anchor, facts: { key } }: FoundTask) {
  const order = [tasks.anchor, sql`length(${tasks.key})`, tasks.key];
  const nearest = (side: "<" | ">", direction: typeof asc) =>
    db
      .select({ key: tasks.key })
      .from(tasks)
      .where(
        and(
          eq(tasks.session, session),
          sql`(${sql.join(order, sql`, `)}) ${sql.raw(side)} (${anchor}, length(${key}), ${key})`,
        ),
      )
      .orderBy(...order.map(direction))
      .get()?.key;
  return { previous: nearest("<", desc), next: nearest(">", asc) };
}
