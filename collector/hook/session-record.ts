import type { EventInput } from "@/core/events";
import type { Identity } from "@/ingest/formats/format";
import type { TaskName } from "./collector";
import { namesIn, readJson, writeJson } from "./files";
import { type Station, stationPath } from "./inbox";

export interface FinishedTask extends TaskName {
  /** When the agent last worked on it. */
  time: number;
}

/** What is remembered of a session between hooks. */
export interface SessionRecord {
  session: string;
  file?: string;
  folder?: string;
  automated?: boolean;
  signalledAt: number;
  ended?: boolean;
  /** It was read after its files had come to rest, so only a new signal needs a visit. */
  settled?: boolean;
  /** The latest last. */
  tasks: FinishedTask[];
  /** Git is asked once for a folder and the user's settings. */
  identities?: Record<string, Identity>;
  /** The release that wrote `memory`. */
  release?: string;
  memory: object;
}

const MOST_TASKS = 200;

/** An id comes from outside, so it is never a path by itself. */
const fileOf = (station: Station, session: string) =>
  stationPath(station, "sessions", `${Buffer.from(session).toString("hex").slice(-200)}.json`);

function readRecordFile(path: string): SessionRecord | undefined {
  const record = readJson<SessionRecord>(path);
  return record?.session && record.memory && Array.isArray(record.tasks) ? record : undefined;
}

export const readRecord = (station: Station, session: string) => readRecordFile(fileOf(station, session));

export const saveRecord = (station: Station, record: SessionRecord) =>
  writeJson(fileOf(station, record.session), record);

export const allRecords = (station: Station): SessionRecord[] =>
  namesIn(stationPath(station, "sessions")).flatMap(
    (name) => readRecordFile(stationPath(station, "sessions", name)) ?? [],
  );

/** Only a task that the agent worked on can be rated: a mistyped command has no `task.ended`. */
export function noteTask(record: SessionRecord, event: EventInput): void {
  if (event.type !== "task.ended" || !event.task_id || (event.thread_id ?? "main") !== "main") return;
  const task_id = String(event.task_id);
  const time = new Date(event.time ?? Date.now()).getTime();
  const others = record.tasks.filter((task) => task.task_id !== task_id).slice(1 - MOST_TASKS);
  record.tasks = [...others, { session_id: String(event.session_id ?? record.session), task_id, time }];
}
