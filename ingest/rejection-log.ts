import { UNKNOWN } from "@/core/rollups";
import { channelOf } from "@/core/sources";
import type { RejectionCount } from "@/db/rejection-store";
import type { Store } from "@/db/store";

export interface Fault {
  agent?: string;
  source?: string;
  /** A short code, by which rejections are counted. */
  reason: string;
  /** For the sender. It must not repeat what was sent. */
  message: string;
  count?: number;
}

export interface RejectionLog {
  /** Never fails: what the store cannot take now goes with a later call. */
  record(...faults: Fault[]): Promise<void>;
  flush(): Promise<void>;
}

const MOST_PENDING = 200;

/** Senders rarely read their replies, so the Sources page shows what was refused, and why. */
export function createRejectionLog(store: Store, clock: () => number): RejectionLog {
  const pending = new Map<string, Omit<RejectionCount, "day">>();

  function hold(row: Omit<RejectionCount, "day">): void {
    const key = JSON.stringify([row.agent, row.source, row.reason]);
    const held = pending.get(key);
    if (held || pending.size < MOST_PENDING)
      pending.set(key, { ...row, count: row.count + (held?.count ?? 0) });
    else
      pending.set("", {
        ...row,
        agent: UNKNOWN,
        source: UNKNOWN,
        reason: "other",
        count: row.count + (pending.get("")?.count ?? 0),
      });
  }

  async function flush(): Promise<void> {
    const rows = [...pending.values()];
    if (rows.length === 0) return;
    pending.clear();
    try {
      await store.write(({ rejections, settings }) =>
        rejections.add(rows.map((row) => ({ ...row, day: settings.calendar().dayOf(row.lastTime) }))),
      );
    } catch {
      for (const row of rows) hold(row);
    }
  }

  return {
    flush,
    async record(...faults) {
      for (const { agent = UNKNOWN, source = UNKNOWN, reason, message, count = 1 } of faults) {
        hold({ agent, source: channelOf(source), reason, count, lastTime: clock(), lastMessage: message });
      }
      if (faults.length > 0) await flush();
    },
  };
}
