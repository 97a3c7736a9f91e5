import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { type BetterSQLite3Database, drizzle } from "drizzle-orm/better-sqlite3";
import { migrate } from "drizzle-orm/better-sqlite3/migrator";
import { packageRoot } from "./package-root";
import { addTextSearch } from "./text-search";

export type Database = BetterSQLite3Database & { $client: Sqlite.Database };

/** A transaction must not await: better-sqlite3 would commit what follows on its own. */
export type Synchronous<Result> = Result extends Promise<unknown> ? never : Result;

export const databaseFile = (dataDir: string) => join(dataDir, "skillwatch.db");

const LOCK_WAIT_MS = 5_000;
const LOCK_POLL_MS = 3;

/** Creates the folder and the database if need be, and migrates. */
export function openForWriting(dataDir: string): Database {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const client = new Sqlite(databaseFile(dataDir), { timeout: LOCK_WAIT_MS });
  try {
    client.pragma("journal_mode = WAL");
    // Not stored in the file: a reopened WAL database falls back to NORMAL.
    client.pragma("synchronous = FULL");
    client.pragma("cache_size = -65536");
    const db = drizzle(addTextSearch(client));
    migrate(db, { migrationsFolder: join(packageRoot(), "db", "migrations") });
    // From here on writeTransaction waits for the lock, without blocking the event loop.
    client.pragma("busy_timeout = 0");
    return db;
  } catch (error) {
    client.close();
    throw error;
  }
}

export function openForReading(dataDir: string): Database {
  return drizzle(addTextSearch(new Sqlite(databaseFile(dataDir), { readonly: true, timeout: LOCK_WAIT_MS })));
}

/** Resolves once the work is on disk. It waits its turn while another process writes. */
export async function writeTransaction<Result>(
  db: Database,
  work: () => Synchronous<Result>,
  onRollback: () => void,
): Promise<Result> {
  const deadline = Date.now() + LOCK_WAIT_MS;
  for (;;) {
    let begun = false;
    try {
      return db.$client
        .transaction(() => {
          begun = true;
          return work();
        })
        .immediate();
    } catch (error) {
      if (begun) onRollback();
      if (begun || unavailability(error) !== "busy" || Date.now() > deadline) throw error;
      await sleep(LOCK_POLL_MS);
    }
  }
}

/** All the queries of one report see one state of the database. */
export function readTransaction<Result>(db: Database, work: () => Synchronous<Result>): Result {
  return db.$client.transaction(work).deferred();
}

function sqliteCode(error: unknown): string {
  if (error instanceof Sqlite.SqliteError) return error.code;
  return error instanceof Error && error.cause ? sqliteCode(error.cause) : "";
}

/** Why the store cannot take a write just now, if that is what the error means. */
export function unavailability(error: unknown): "busy" | "full" | undefined {
  const code = sqliteCode(error);
  if (/^SQLITE_(BUSY|LOCKED)/.test(code)) return "busy";
  return /^SQLITE_(FULL|IOERR)/.test(code) ? "full" : undefined;
}
