import { mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { ageOf, PRIVATE_FOLDER } from "./files";

// A lock only saves work. Events have ids and files are replaced whole, so two holders lose nothing.

const HEARTBEAT_MS = 5_000;
const ABANDONED_MS = 60_000;
const UNSIGNED_MS = 2_000;

export function isHeld(path: string): boolean {
  try {
    const holder = Number(readFileSync(path, "utf8"));
    if (!holder) return ageOf(path) < UNSIGNED_MS;
    // Signal 0 only asks whether the process exists. The heartbeat tells it from a later one with its id.
    return ageOf(path) < ABANDONED_MS && process.kill(holder, 0);
  } catch {
    return false;
  }
}

function take(path: string): boolean {
  mkdirSync(dirname(path), { recursive: true, mode: PRIVATE_FOLDER });
  for (let attempt = 0; attempt < 2; attempt++) {
    try {
      writeFileSync(path, String(process.pid), { flag: "wx" });
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
      if (isHeld(path)) return false;
      rmSync(path, { force: true });
    }
  }
  return false;
}

/** False, at once, if another process is doing the work. */
export async function withLock(path: string, work: () => Promise<void>): Promise<boolean> {
  if (!take(path)) return false;
  const heartbeat = setInterval(() => {
    try {
      utimesSync(path, new Date(), new Date());
    } catch {
      // `disconnect` has removed the folder.
    }
  }, HEARTBEAT_MS).unref();
  try {
    await work();
    return true;
  } finally {
    clearInterval(heartbeat);
    rmSync(path, { force: true });
  }
}
