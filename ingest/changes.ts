import { getOrCreate } from "@/core/collections";
import type { LoggedEvent } from "@/core/logged-event";

export interface SessionChange {
  /** The earliest event that is new or different; 0 when the whole session must be folded again. */
  from: number;
  /** Tasks that such events name. Each may have begun before `from`. */
  taskKeys: Set<string>;
  rewrite?: boolean;
}

/** What a commit did to the event log, and so what must be derived again. */
export class Changes {
  readonly sessions = new Map<number, SessionChange>();
  /** Tasks whose sessionless events may now belong in another session. */
  readonly taskKeys = new Set<string>();

  added(event: LoggedEvent): void {
    const change = this.#of(event.session);
    change.from = Math.min(change.from, event.time);
    if (event.named) change.taskKeys.add(event.taskKey);
    this.taskKeys.add(event.taskKey);
  }

  /** The event left its place, or said something about its session that may no longer hold. */
  disturbed(event: LoggedEvent): void {
    this.#of(event.session).from = 0;
    this.taskKeys.add(event.taskKey);
  }

  /** Has every task of the session written again, even one that looks unchanged. */
  distrust(session: number): void {
    Object.assign(this.#of(session), { from: 0, rewrite: true });
  }

  #of(session: number): SessionChange {
    return getOrCreate(this.sessions, session, () => ({
      from: Number.POSITIVE_INFINITY,
      taskKeys: new Set(),
    }));
  }
}
