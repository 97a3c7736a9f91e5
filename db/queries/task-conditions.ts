import {
  and,
  eq,
  exists,
  gte,
  isNotNull,
  isNull,
  lt,
  not,
  or,
  type SQL,
  type SQLWrapper,
  sql,
} from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import type { Trigger } from "@/core/events";
import { ASSUMED_LISTING, NO_LISTING } from "@/core/rollups";
import type { LoadFact } from "@/core/task-facts";
import { type Packing, unpacked } from "../packing";
import type { Word } from "../packing/format";
import { events } from "../schema/event-log";
import { failures, feedback, loads, tasks } from "../schema/facts";
import type { Tables } from "../store";
import { isAnyOf } from "./selection";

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
  since?: number;
  load?: {
    skill?: string;
    trigger?: Trigger;
    /** null: an unknown one. */
    version?: string | null;
    latencyFrom?: number;
    latencyTo?: number;
    losing?: LosingCopy[];
  };
  failure?: { skill?: string; version?: string | null; cause?: string };
  /** Carried one of these listings, or sent none in one of these scopes from that time on. */
  offer?: { listings: number[]; assumed: { scopes: number[]; from: number; before: number }[] };
  contexts?: { ids: number[]; excluded: boolean };
  keys?: string[];
  rows?: number[];
  scopes?: number[];
  /** Reported the task; with `hasUnattributed`, as the least trusted of its channels, which is the one to blame. */
  channel?: string;
  /** Has a load with this field, from this channel if one is given. */
  reportedLoad?: { channel?: string; field: keyof LoadFact };
  hasListing?: boolean;
  listings?: number[];
  /** The JSON path of a fact that it has. */
  fact?: "$.peak" | "$.peak.share";
  /** This skill loaded another, in a thread where none had loaded it. */
  chainOf?: string;
  hasUnattributed?: boolean;
  /** In lower case. Each must be in one of the task's texts. */
  words?: string[];
  hasFeedback?: boolean;
  hasUsage?: boolean;
  isJudged?: boolean;
  wentBadly?: boolean;
}

export const when = <Value>(value: Value | undefined, condition: (value: Value) => SQL | undefined) =>
  value === undefined ? undefined : condition(value);

const isLoadOf = ({ word }: Packing, { scopes, from, user, scope, version }: LosingCopy) =>
  and(
    isAnyOf(tasks.scope, scopes),
    gte(tasks.start, from),
    when(user, (name) => eq(tasks.user, name)),
    or(
      sql`false`,
      when(scope, (name) => eq(loads.scope, word(name))),
      when(version, (hash) => and(scope ? isNull(loads.scope) : undefined, eq(loads.version, word(hash)))),
    ),
  );

/** Only an event with free text is stored as plain JSON. */
export const holdsText = (row: SQLWrapper, also = sql`true`) =>
  sql`(${row} is not null and exists (select 1 from ${events} where ${events.row} = ${row} and typeof(${events.reports}) = 'text' and ${also}))`;

export const says = (row: SQLWrapper, word: string) =>
  holdsText(row, sql`text_holds(${events.reports}, ${word})`);

const isVersion = (column: SQLiteColumn, version: Word | string | null) =>
  version === null ? isNull(column) : eq(column, version);

/** The SQL of `channelOf`. */
const isOfChannel = (source: SQL, channel: string) =>
  sql`substr(replace(${source}, ':', '/') || '/', 1, length(${channel}) + 1) = ${`${channel}/`}`;

const namesChannel = (json: SQLWrapper, channel: string) =>
  sql`exists (select 1 from json_each(${json}, '$.sources') as source where ${isOfChannel(sql`source.value`, channel)})`;

const hasReportedLoad = ({ channel, field }: NonNullable<TaskConditions["reportedLoad"]>) =>
  sql`exists (select 1 from json_each(${unpacked(tasks.facts)}, '$.loads') as load where ${and(
    sql`load.value ->> ${field} is not null`,
    when(channel, (name) => namesChannel(sql`load.value`, name)),
  )})`;

const startsChain = (skill: string) => sql`exists (
  select 1 from json_each(${unpacked(tasks.facts)}, '$.loads') as child
  where child.value ->> 'parent' = ${skill} and child.value ->> 'skill' <> ${skill} and not exists (
    select 1 from json_each(${unpacked(tasks.facts)}, '$.loads') as own
    where own.value ->> 'skill' = ${skill} and own.value ->> 'parent' not in (${skill}, child.value ->> 'skill')
      and own.value ->> 'thread' = child.value ->> 'thread'))`;

export const hasAnyKey = (tables: Tables, keys: string[]): SQL =>
  isAnyOf(
    tasks.id,
    keys.flatMap((key) => tables.tasks.withKey(key).map(({ id }) => id)),
  );

const isInSessionCalled = ({ sessions }: Tables, name: string) =>
  isAnyOf(
    tasks.session,
    [false, true].flatMap((standalone) => sessions.find(name, standalone) ?? []),
  );

export const isLoadLike = ({ word }: Packing, load: NonNullable<TaskConditions["load"]>) =>
  and(
    when(load.skill, (skill) => eq(loads.skill, word(skill))),
    when(load.trigger, (trigger) => eq(loads.trigger, trigger)),
    when(load.version, (version) => isVersion(loads.version, version === null ? null : word(version))),
    when(load.latencyFrom, (ms) => gte(loads.latencyMs, ms)),
    when(load.latencyTo, (ms) => lt(loads.latencyMs, ms)),
  );

export function meets(tables: Tables, conditions: TaskConditions) {
  const { db, packing } = tables;
  const has = (part: typeof loads | typeof failures | typeof feedback, ...where: (SQL | undefined)[]) =>
    exists(
      db
        .select({ task: part.task })
        .from(part)
        .where(and(eq(part.task, tasks.id), ...where)),
    );
  return and(
    when(conditions.sessionName, (name) => isInSessionCalled(tables, name)),
    when(conditions.since, (time) => sql`+${tasks.start} >= ${time}`),
    when(conditions.load, (load) =>
      has(
        loads,
        isLoadLike(packing, load),
        when(load.losing, (copies) => or(sql`false`, ...copies.map((copy) => isLoadOf(packing, copy)))),
      ),
    ),
    when(conditions.failure, (failure) =>
      has(
        failures,
        // The plus keeps SQLite on the index by task.
        when(failure.skill, (skill) => sql`+${failures.skill} = ${skill}`),
        when(failure.cause, (cause) => sql`+${failures.cause} = ${cause}`),
        when(failure.version, (version) => isVersion(failures.version, version)),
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
    when(conditions.contexts, ({ ids, excluded }) =>
      excluded ? not(isAnyOf(tasks.context, ids)) : isAnyOf(tasks.context, ids),
    ),
    when(conditions.keys, (keys) => hasAnyKey(tables, keys)),
    when(conditions.rows, (ids) => isAnyOf(tasks.id, ids)),
    when(conditions.scopes, (ids) => isAnyOf(tasks.scope, ids)),
    when(conditions.channel, (channel) =>
      conditions.hasUnattributed
        ? isOfChannel(sql`${unpacked(tasks.facts)} ->> '$.sources[#-1]'`, channel)
        : namesChannel(unpacked(tasks.facts), channel),
    ),
    when(conditions.listings, (ids) => isAnyOf(tasks.listing, ids)),
    when(conditions.fact, (path) => sql`${unpacked(tasks.facts)} -> ${path} is not null`),
    when(conditions.chainOf, (skill) =>
      and(packing.mayHold(tasks.facts, skill), has(loads), startsChain(skill)),
    ),
    when(conditions.reportedLoad, (reported) => and(has(loads), hasReportedLoad(reported))),
    conditions.hasListing ? sql`${tasks.listing} > ${NO_LISTING}` : undefined,
    conditions.hasUnattributed ? sql`${unpacked(tasks.facts)} ->> 'unattributed' > 0` : undefined,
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
    when(conditions.isJudged, (judged) => (judged ? isNotNull : isNull)(tasks.wentBadly)),
    when(conditions.wentBadly, (badly) => eq(tasks.wentBadly, Number(badly))),
  );
}
