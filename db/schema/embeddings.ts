import { blob, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** A cache: the endpoint can make every row again. It holds descriptions' vectors, never a prompt's. */
export const embeddings = sqliteTable(
  "embeddings",
  {
    model: text().notNull(),
    textHash: text("text_hash").notNull(),
    /** Little-endian 32-bit floats, scaled to length 1. */
    vector: blob({ mode: "buffer" }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.model, table.textHash] })],
);
