import { readFileSync } from "node:fs";
import { join } from "node:path";
import { postEvents, postJson, ServerError } from "../post-events";
import { withLock } from "./lock";
import type { Profile } from "./profile";
import { removeSegment, type Segment, segmentsOf } from "./spool";
import { countLoss, note, noteError } from "./status";

const BATCH = { events: 2_000, bytes: 2 * 1024 * 1024 };

/** The next hook tries again, so there is little to gain by waiting. */
const BRIEFLY = { retries: 2, timeoutMs: 15_000 };

export const SIGHTINGS_ROUTE = "/api/v1/catalog/sightings";

export const sendLock = ({ folder }: Profile) => join(folder, "send.lock");

/** Sends what waits, unless another process is doing so. A file goes only once the server has answered for it. Never throws. */
export async function sendSpool(profile: Profile): Promise<void> {
  async function sendAll() {
    for (let batch = nextBatch(profile); batch.length > 0; batch = nextBatch(profile)) {
      await send(profile, batch);
    }
    for (const segment of segmentsOf(profile)) {
      if (segment.kind === "sightings") await sendSightings(profile, segment);
    }
  }
  try {
    // Whoever found the lock taken counts on its holder to look again.
    while (segmentsOf(profile).length > 0 && (await withLock(sendLock(profile), sendAll)));
  } catch (error) {
    if (error instanceof ServerError) note(profile, "last-send-error", error.message);
    else noteError(profile, "sending", error);
  }
}

function nextBatch(profile: Profile): Segment[] {
  let [events, bytes] = [0, 0];
  return segmentsOf(profile).filter((segment) => {
    if (segment.kind === "sightings") return false;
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

/** What a server refuses is not kept: the skill is reported again on a later day. */
async function sendSightings(profile: Profile, segment: Segment): Promise<void> {
  const body = `{"skills":[${linesOf(segment).join(",")}]}`;
  const { status, error } = await postJson({ ...profile.config, ...BRIEFLY }, SIGHTINGS_ROUTE, body);
  if (error && (status === 401 || status >= 500)) throw error;
  removeSegment(segment);
}

/** A power cut can leave a file short, and one broken line would spoil the whole request. */
function linesOf({ path }: Segment): string[] {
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
