import { closeSync, openSync, readdirSync, readSync } from "node:fs";
import { dirname, join } from "node:path";
import { StringDecoder } from "node:string_decoder";

const CHUNK_BYTES = 256 * 1024;

function findRollout(beside: string, thread: string): string | undefined {
  const home = /^(.*)[\\/](?:archived_)?sessions[\\/]/.exec(beside)?.[1];
  const folders = home ? [join(home, "sessions"), join(home, "archived_sessions")] : [];
  for (const folder of [dirname(beside), ...folders]) {
    try {
      const names = readdirSync(folder, { recursive: folders.includes(folder), encoding: "utf8" });
      const name = names.find((it) => it.endsWith(`${thread}.jsonl`));
      if (name) return join(folder, name);
    } catch {
      // Nothing has been archived.
    }
  }
  return undefined;
}

/** The lines of the Codex thread that `fork` goes on from. None if that thread's file is gone. */
export function* readForkBase(fork: string, thread: string): Iterable<string> {
  const path = findRollout(fork, thread);
  if (!path) return;
  const file = openSync(path, "r");
  const [chunk, decoder] = [Buffer.allocUnsafe(CHUNK_BYTES), new StringDecoder()];
  try {
    let unfinished = "";
    for (let size = readSync(file, chunk); size > 0; size = readSync(file, chunk)) {
      const lines = decoder.write(chunk.subarray(0, size)).split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? "";
      yield* lines;
    }
  } finally {
    closeSync(file);
  }
}
