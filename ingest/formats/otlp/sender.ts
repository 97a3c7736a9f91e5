import type { EventInput } from "@/core/events";
import { type OtlpRecord, RecordFault } from "./record";

/** Reads one agent's records, each by itself. An event may hold only what its adapter names. */
export interface Sender {
  agent(record: OtlpRecord): string | undefined;
  recognises(record: OtlpRecord): boolean;
  /** An event's time is its record's, unless it gives one. */
  read(record: OtlpRecord): EventInput[];
  /** Where the record's events belong. Asked only if it has any. */
  place(record: OtlpRecord): Pick<EventInput, "session_id" | "task_id" | "thread_id" | "agent_version">;
  /** It drops a batch that was refused. */
  neverRetries?: true;
}

export const serviceOf = (record: OtlpRecord): string => record.resource.text("service.name") ?? "";

/** With no session, each record of a conversation would be a task of its own. */
export function sessionOf({ attributes, resource }: OtlpRecord, key: string): string {
  const session = attributes.name(key) ?? resource.name(key);
  if (session === undefined) throw new RecordFault("no_session", `it has no ${key}`);
  return session;
}

/** When the work began that a log record reports as done. */
export const beganAt = ({ time, attributes }: OtlpRecord): number =>
  time - Math.max(0, attributes.number("duration_ms") ?? 0);

export const isRatingCommand = (name: string | undefined): boolean => /^(?:[^:]+:)?rate$/.test(name ?? "");
