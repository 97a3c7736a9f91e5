import { readFileSync } from "node:fs";
import { join } from "node:path";
import { postEvents, ServerError } from "../post-events";
import { withLock } from "./lock";
import type { Profile } from "./profile";
import { removeSegment, type Segment, segmentsOf } from "./spool";
import { countLoss, note, noteError } from "./status";

const BATCH = { events: 2_000, bytes: 2 * 1024 * 1024 };

/** The next hook tries again, so there is little to gain by waiting. */
export const BRIEFLY = { retries: 2, timeoutMs: 15_000 };

const waiting = (profile: Profile) => segmentsOf(profile).filter(({ kind }) => kind !== "sightings");

/** Sends what waits, unless another process is doing so. A file goes only once the server has answered for it. Never throws. */
export async function sendSpool(profile: Profile): Promise<void> {
  async function sendAll() {
    for (let batch = nextBatch(profile); batch.length > 0; batch = nextBatch(profile)) {
      await send(profile, batch);
    }
  }
  try {
    // Whoever found the lock taken counts on its holder to look again.
    while (waiting(profile).length > 0 && (await withLock(join(profile.folder, "send.lock"), sendAll)));
  } catch (error) {
    if (error instanceof ServerError) note(profile, "last-send-error", error.message);
    else noteError(profile, "sending", error);
  }
}

function nextBatch(profile: Profile): Segment[] {
  let [events, bytes] = [0, 0];
  return waiting(profile).filter((segment) => {
    const fits = events < BATCH.events && bytes < BATCH.bytes;
    events += segment.count;
    bytes += segment.bytes;
    return fits;
  });
}

async function send(profile: Profile, batch: Segment[]): Promise<void> {
  const contents = batch.map((segment) => ({ segment, lines: linesOf(segment) }));
  const events = contents.flatMap(({ lines }) => lines);
  if (events.length > 0) {
    const { rejected } = await postEvents({ ...profile.config, ...BRIEFLY }, events);
    note(profile, "last-send");
    if (rejected.length > 0) {
      countLoss(profile, "rejected", rejected.length);
      note(profile, "last-rejection", rejected[0]?.message);
    }
  }
  for (const { segment, lines } of contents) {
    const damaged = segment.count - lines.length;
    if (removeSegment(segment) && damaged > 0) countLoss(profile, "dropped", damaged);
  }
}

/** A power cut can leave a file short, and one broken line would spoil the whole request. */
export function linesOf({ path }: Segment): string[] {
  try {
    return readFileSync(path, "utf8").split("\n").filter(isJson);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return [];
    throw error;
  }
}

function isJson(line: string): boolean {
  try {
    JSON.parse(line);
    return true;
  } catch {
    return false;
  }
}
