import type { EventOf, EventType } from "./events";
import type { ListingId } from "./task-facts";

type Placement = "type" | "id" | "time" | "session_id" | "task_id";

/** What one channel said about an event. A listing's entries are replaced by its id. */
export type Report<Type extends EventType = EventType> = {
  [T in Type]: Omit<EventOf<T>, Placement | "skills"> &
    (T extends "skills.listed" ? { listing: ListingId } : unknown);
}[Type];

/** The `session` of a sessionless copy once another copy has named one. It only fills in the others. */
export const ABSORBED = 0;

/** An event as the log keeps it. */
export interface LoggedEvent {
  /** The sender's id, or one made from the content. */
  key: string;
  type: EventType;
  /** The session whose fold reads it. */
  session: number;
  /** It named no session: `session` is derived, and follows its task. */
  loose: boolean;
  /** The task it named or, if `named` is false, the id of the task that it may begin. */
  taskKey: string;
  named: boolean;
  time: number;
  /** False when `time` is only the moment it arrived. */
  timed: boolean;
  /** Another session owns this event, and here it is a fork's history. Derived. */
  copied: boolean;
  /** One per channel, the most trusted first. */
  reports: Report[];
}

export interface LoggedRow extends LoggedEvent {
  row: number;
}

/** Each field from the most trusted channel that has it. */
export function combineReports<Type extends EventType>(reports: readonly Report[]): Report<Type> {
  return (reports.length === 1 ? reports[0] : Object.assign({}, ...reports.toReversed())) as Report<Type>;
}
