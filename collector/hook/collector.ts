import type { EventInput, Rating } from "@/core/events";
import { TRANSCRIPT_SOURCE } from "@/core/sources";
import type { Identity } from "@/ingest/formats/format";

/** The channel of an import, whose ids a collector shares. */
export const HOOK_SOURCE = `${TRANSCRIPT_SOURCE}/hook`;

/** A hook's word that a session has moved on. It passes through a file, so it holds no prompt, code or command. */
export interface Signal<Note = unknown> {
  session: string;
  /** The session's main file. The latest one given stays. */
  file?: string;
  /** The agent's working folder. The first one given stays. */
  folder?: string;
  /** What only the hook knows, such as a load's latency. Plain JSON. */
  note?: Note;
  /** The agent has left the session, though it may resume it. */
  ended?: boolean;
}

export interface Verdict {
  rating: Rating;
  comment?: string;
}

export interface TaskName {
  session_id: string;
  task_id: string;
}

export interface SkillMet {
  /** As events name it. */
  name: string;
  /** Its SKILL.md. */
  file: string;
  scope?: string;
  /** When it was loaded. */
  time: number;
}

export interface SkillOnDisk {
  version: string;
  /** The agent puts the output of commands into the body, so what it loaded is not the file's text. */
  runsCommands: boolean;
}

/** One look at a session. */
export interface Visit<Note = unknown, Memory extends object = object> {
  session: string;
  file?: string;
  folder?: string;
  /** Those that came since the last visit, oldest first. */
  notes: Note[];
  /** Plain JSON that is saved with the events that were emitted. Empty at first, and after an upgrade. */
  memory: Partial<Memory>;
  /** No more is about to be written, so nothing should be held back. */
  final: boolean;
  /** Whether the user sends every prompt. If not, none belongs in `memory`. */
  prompts: boolean;
  identify(workingDirectory: string | undefined): Identity;
  /** A visit that is cut short is repeated, so every event needs an id. */
  emit(event: EventInput): void;
  /** Tells the catalog of a skill. Undefined if its file is gone, or has changed since the load. */
  meetSkill(skill: SkillMet): SkillOnDisk | undefined;
}

/** The part of an agent's support that runs in the background. `followSessionFiles` makes one from a `Format`. */
export interface Collector<Note = unknown, Memory extends object = object> {
  /** Emits what is new. It is called several times after a signal, since files lag their hooks. */
  read(visit: Visit<Note, Memory>): Promise<void>;
  /** The task's `task.started` with its prompt and `task.ended` with its reply, under their usual ids. */
  textOfTask(session: Pick<Signal, "session" | "file">, task: TaskName): Promise<EventInput[]>;
}
