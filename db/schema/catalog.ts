import { index, integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { CopyDetails, CopyFacts } from "@/core/catalog";

// What scans and collectors said about the skills themselves. A rebuild never touches it.

/** One place where a skill lives. A copy that a collector met has the library "". */
export const skillCopies = sqliteTable(
  "skill_copies",
  {
    id: integer().primaryKey(),
    library: text().notNull(),
    path: text().notNull(),
    name: text().notNull(),
    firstSeen: integer("first_seen").notNull(),
    lastSeen: integer("last_seen").notNull(),
    removedAt: integer("removed_at"),
    revision: integer(),
    facts: text({ mode: "json" }).$type<CopyFacts>().notNull(),
    details: text({ mode: "json" }).$type<CopyDetails>().notNull(),
  },
  (table) => [uniqueIndex("skill_copies_place").on(table.library, table.path, table.name)],
);

/** A copy's text from one scan until the scan that changed it. */
export const skillRevisions = sqliteTable(
  "skill_revisions",
  {
    id: integer().primaryKey(),
    copy: integer().notNull(),
    previous: integer(),
    seenAt: integer("seen_at").notNull(),
    version: text().notNull(),
    tokens: integer().notNull(),
    bodyLine: integer("body_line").notNull(),
    text: text().notNull(),
  },
  (table) => [
    index("skill_revisions_copy").on(table.copy),
    index("skill_revisions_version").on(table.version),
  ],
);

/** People's word on a name: it counts as `into`, or as itself whatever the catalog says. */
export const skillMerges = sqliteTable("skill_merges", {
  name: text().primaryKey(),
  into: text().notNull(),
  decidedAt: integer("decided_at").notNull(),
  decidedBy: text("decided_by").notNull(),
});

/** Sessions to fold again because a name's meaning changed. Stored, so that a crash only delays the work. */
export const staleSessions = sqliteTable("stale_sessions", { session: integer().primaryKey() });
