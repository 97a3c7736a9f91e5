import { blob, index, integer, real, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { EventType } from "@/core/events";

// What senders said. Everything in facts.ts and rollups.ts can be derived from these tables.

export const sessions = sqliteTable(
  "sessions",
  {
    id: integer().primaryKey(),
    name: text().notNull(),
    /** A task with no session is its own, under the task's id. */
    standalone: integer({ mode: "boolean" }).notNull(),
    /** JSON: what the fold knows about the session as a whole. Derived. */
    summary: text(),
  },
  (table) => [uniqueIndex("sessions_name").on(table.name, table.standalone)],
);

/** The columns are those of LoggedEvent. */
export const events = sqliteTable(
  "events",
  {
    row: integer("id").primaryKey(),
    key: text().notNull(),
    type: text().$type<EventType>().notNull(),
    session: integer().notNull(),
    loose: integer({ mode: "boolean" }).notNull(),
    taskKey: text("task_key").notNull(),
    named: integer({ mode: "boolean" }).notNull(),
    time: real().notNull(),
    timed: integer({ mode: "boolean" }).notNull(),
    copied: integer({ mode: "boolean" }).notNull(),
    reports: text().notNull(),
  },
  (table) => [
    index("events_key").on(table.key),
    index("events_session").on(table.session, table.time),
    index("events_task").on(table.taskKey, table.loose),
  ],
);

/** Two sessions that hold a copy of one event, in both directions. */
export const sessionLinks = sqliteTable(
  "session_links",
  { session: integer().notNull(), other: integer().notNull() },
  (table) => [uniqueIndex("session_links_pair").on(table.session, table.other)],
);

export const listingEntries = sqliteTable("listing_entries", {
  id: integer().primaryKey(),
  /** JSON of one ListingEntry. */
  entry: text().notNull().unique(),
});

export const listings = sqliteTable("listings", {
  id: integer().primaryKey(),
  hash: text().notNull().unique(),
  /** Ids of listing_entries in name order, each 32 bits, little-endian. */
  entries: blob({ mode: "buffer" }).notNull(),
});

/** What was refused, counted by day. Unknown agents and sources are empty strings. */
export const rejections = sqliteTable(
  "rejections",
  {
    day: integer().notNull(),
    agent: text().notNull(),
    source: text().notNull(),
    reason: text().notNull(),
    count: integer().notNull(),
    lastTime: integer("last_time").notNull(),
    lastMessage: text("last_message").notNull(),
  },
  (table) => [uniqueIndex("rejections_key").on(table.day, table.agent, table.source, table.reason)],
);
