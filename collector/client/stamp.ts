import { randomUUID } from "node:crypto";

export interface Stamp {
  id: string;
  /** Epoch milliseconds, with microseconds as the fraction. */
  time: number;
}

/** A clock set back further than this was wrong before, so it is followed, not waited for. */
const LONGEST_STEP_BACK_US = 3_600_000_000;

let lastMicrosecond = 0;

/** A new id, and a time later than every one before it: the server orders events by time. */
export function stamp(): Stamp {
  const now = Date.now() * 1000;
  const isBehind = now <= lastMicrosecond && lastMicrosecond - now < LONGEST_STEP_BACK_US;
  lastMicrosecond = isBehind ? lastMicrosecond + 1 : now;
  return { id: randomUUID(), time: lastMicrosecond / 1000 };
}
