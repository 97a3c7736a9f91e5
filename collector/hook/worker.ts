import { existsSync, rmSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { groupBy } from "@/core/collections";
import type { Collector } from "./collector";
import { ageOf, readJson, removeOlderThan, writeAtomically } from "./files";
import { type Letter, lettersOf, type Station, stationPath, workerLock } from "./inbox";
import { withLock } from "./lock";
import { spoolRating } from "./rating";
import { sendSpool } from "./send-spool";
import { allRecords } from "./session-record";
import { REPORT_AGAIN_MS, sightingMarks } from "./sightings";
import { spoolFolder } from "./spool";
import { noteError } from "./status";
import { visitSession } from "./visit-session";

/** A session's file lags its hooks, so it is read again this long after the last of them. */
const REVISITS_MS = [300, 1_500];
const POLL_MS = 50;

const DAY_MS = 86_400_000;
const SWEEP_EVERY_MS = 600_000;
const KEEP_STATE_MS = 30 * DAY_MS;

interface Shift {
  station: Station;
  collector: Collector;
  /** Letters that this worker has tried. One that failed stays for the next worker. */
  tried: Set<string>;
  /** When each session is to be read again. */
  revisits: Map<string, number[]>;
  send(): void;
}

/** Acts on the inbox until it is quiet, and sends the spool. It returns at once if another worker is on it, and never throws. */
export async function work(station: Station, collector: Collector, revisitsMs = REVISITS_MS): Promise<void> {
  // A slow server must not hold up reading.
  const sending: Promise<void>[] = [];
  const send = () => void sending.push(sendSpool(station.profile));
  const shift: Shift = { station, collector, tried: new Set(), revisits: new Map(), send };

  async function untilQuiet() {
    // The inbox is gone after a `disconnect`.
    while (existsSync(stationPath(station, "inbox"))) {
      await readInbox(shift, revisitsMs);
      await revisit(shift);
      if (shift.revisits.size === 0) return sweep(shift);
      await sleep(POLL_MS);
    }
  }
  try {
    // A hook that found the lock taken started no worker, and counts on this one to look again.
    while ((await withLock(workerLock(station), untilQuiet)) && untried(shift).length > 0);
  } catch (error) {
    noteError(station.profile, "collecting", error);
  }
  await Promise.all(sending);
}

const untried = ({ station, tried }: Shift) => lettersOf(station).filter((path) => !tried.has(path));

async function readInbox(shift: Shift, revisitsMs: number[]): Promise<void> {
  const { station, collector } = shift;
  const letters = untried(shift).flatMap((path) => {
    shift.tried.add(path);
    const letter = readJson<Letter>(path);
    if (typeof letter?.session === "string") return { ...letter, path };
    rmSync(path, { force: true });
    return [];
  });
  for (const [session, own] of groupBy(letters, (letter) => letter.session)) {
    await attempt(shift, async () => {
      const record = await visitSession(station, collector, session, own);
      for (const { verdict, time, path } of own) {
        // The next task may have begun before this worker did.
        const task = verdict && (record.tasks.findLast((it) => it.time <= time) ?? record.tasks[0]);
        const origin = { collector, record };
        if (task)
          await spoolRating(station.profile, { task, origin }, { ...verdict, time, id: basename(path) });
        rmSync(path, { force: true });
      }
    });
    const times = revisitsMs.map((delay) => Date.now() + delay);
    if (times.length > 0) shift.revisits.set(session, times);
  }
}

async function revisit(shift: Shift): Promise<void> {
  for (const [session, times] of shift.revisits) {
    if ((times[0] ?? 0) > Date.now()) continue;
    times.shift();
    if (times.length === 0) shift.revisits.delete(session);
    await attempt(shift, () => visitSession(shift.station, shift.collector, session, []));
  }
}

/** Removes old state, and finishes sessions whose agent was killed before its last hook. */
async function sweep(shift: Shift): Promise<void> {
  const { station, collector } = shift;
  const mark = stationPath(station, "last-sweep");
  if (ageOf(mark) < SWEEP_EVERY_MS) return;
  writeAtomically(mark, "");
  for (const name of ["inbox", "sessions"]) removeOlderThan(stationPath(station, name), KEEP_STATE_MS);
  removeOlderThan(sightingMarks(station.profile), REPORT_AGAIN_MS);
  removeOlderThan(spoolFolder(station.profile), Number.POSITIVE_INFINITY);
  for (const { session, settled } of allRecords(station)) {
    if (!settled) await attempt(shift, () => visitSession(station, collector, session, []), false);
  }
  shift.send();
}

/** One session's fault spares the others. */
async function attempt(shift: Shift, step: () => Promise<unknown>, thenSend = true): Promise<void> {
  await step().catch((error) => noteError(shift.station.profile, "reading a session", error));
  if (thenSend) shift.send();
}
