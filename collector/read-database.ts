import { open, stat } from "node:fs/promises";
import { messageRecord, sessionRecord } from "@/ingest/formats/opencode/rows";
import type { Decoded } from "./read-records";

const SQLITE_MARK = "SQLite format 3\0";
const BATCH_MESSAGES = 200;

type Row = Record<string, unknown>;

export async function isDatabase(path: string): Promise<boolean> {
  // Looking into a pipe would take its first bytes away.
  if (!(await stat(path)).isFile()) return false;
  const file = await open(path);
  try {
    const { buffer } = await file.read(Buffer.alloc(SQLITE_MARK.length), 0, SQLITE_MARK.length, 0);
    return buffer.toString("latin1") === SQLITE_MARK;
  } finally {
    await file.close();
  }
}

/**
 * OpenCode's sessions and their messages, oldest first. No statement stays open while the server is
 * awaited, so a running OpenCode is never held up. Another program's database gives one unknown record.
 */
export async function* readDatabase(
  path: string,
  onProgress: (share: number) => void,
  only?: string,
): AsyncIterable<Decoded[]> {
  const { default: Database } = await import("better-sqlite3");
  const database = new Database(path, { readonly: true, fileMustExist: true });
  try {
    const tables = database.prepare("select name from sqlite_master where type = 'table'").pluck().all();
    if (!["session", "message", "part"].every((table) => tables.includes(table))) {
      yield [{ line: 0, record: {} }];
      return;
    }
    const select = (sql: string) => database.prepare<unknown[], Row>(sql);
    const sessions = select("select * from session order by time_created, id").all();
    const parents = new Map(sessions.map((row) => [row.id, row.parent_id]));
    const idsOf = select("select id from message where session_id = ? order by time_created, id");
    const messageAt = select("select * from message where id = ?");
    const partsOf = select("select * from part where message_id = ? order by id");
    const readMessage = database.transaction(({ id }: Row) =>
      messageAt.all(id).map((row) => ({ line: 0, record: messageRecord(row, partsOf.all(id)) })),
    );

    for (const session of sessions.filter(({ id }) => only === undefined || id === only)) {
      yield [{ line: 0, record: sessionRecord(session, parents) }];
      const ids = idsOf.all(session.id);
      for (let start = 0; start < ids.length; start += BATCH_MESSAGES) {
        yield ids.slice(start, start + BATCH_MESSAGES).flatMap((row) => readMessage(row));
      }
      onProgress(1 / sessions.length);
    }
  } finally {
    database.close();
  }
}
