import { and, eq, sql } from "drizzle-orm";
import type { Database } from "./connection";
import { embeddings } from "./schema/embeddings";

const FLOAT_BYTES = Float32Array.BYTES_PER_ELEMENT;

function encode(vector: Float32Array): Buffer {
  const bytes = Buffer.alloc(vector.length * FLOAT_BYTES);
  for (const [index, value] of vector.entries()) bytes.writeFloatLE(value, index * FLOAT_BYTES);
  return bytes;
}

const decode = (bytes: Buffer) =>
  new Float32Array(bytes.length / FLOAT_BYTES).map((_, index) => bytes.readFloatLE(index * FLOAT_BYTES));

export function embeddingStore(db: Database) {
  const byText = db
    .select({ vector: embeddings.vector })
    .from(embeddings)
    .where(
      and(
        eq(embeddings.model, sql.placeholder("model")),
        eq(embeddings.textHash, sql.placeholder("textHash")),
      ),
    )
    .prepare();

  return {
    find(model: string, textHash: string): Float32Array | undefined {
      const row = byText.get({ model, textHash });
      return row && decode(row.vector);
    },

    save(model: string, textHash: string, values: Float32Array): void {
      const vector = encode(values);
      db.insert(embeddings)
        .values({ model, textHash, vector })
        .onConflictDoUpdate({ target: [embeddings.model, embeddings.textHash], set: { vector } })
        .run();
    },

    /** Forgets the vectors, of any model, of texts that the catalog no longer holds. */
    keepOnly(textHashes: string[]): void {
      db.delete(embeddings)
        .where(
          sql`${embeddings.textHash} not in (select value from json_each(${JSON.stringify(textHashes)}))`,
        )
        .run();
    },
  };
}
