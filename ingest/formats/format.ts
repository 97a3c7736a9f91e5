import type { EventInput } from "@/core/events";

/** Who did the work, and where. Session files do not say. */
export type Identity = Pick<EventInput, "project" | "user" | "automated">;

export interface ReadOptions {
  /** Whether prompts, replies and the output of failed scripts may be sent. */
  prompts: boolean;
  /** The file's absolute path. Adapters never open it. */
  file: string;
  identify(workingDirectory: string | undefined): Identity;
  /** A small file of this machine that a session only points to, such as a skill's SKILL.md. */
  readSideFile?(path: string): string | undefined;
  /** Where a folder of this machine lies behind its links. Undefined if it is gone. */
  followLinks?(folder: string): string | undefined;
  /** The lines of the thread that a fork goes on from, where the fork holds no copy of them. */
  readForkBase?(fork: string, thread: string): Iterable<string>;
}

/** Why something that was read is not sent. */
export type Omission = "built_in_command" | "blocked_prompt" | "prompt_text";

export interface Sink {
  event(event: EventInput): void;
  omit(kind: Omission): void;
}

/** Turns the records of one file into events. */
export interface FormatReader<State = unknown> {
  read(record: unknown): void;
  /** Says that a record could not be decoded here, so that its absence is taken for nothing else. */
  lose(): void;
  /** Sends what is known so far of unfinished work. Reading may go on afterwards. */
  flush(): void;
  /** Plain JSON. A reader opened with it goes on where this one stands. */
  readonly state: State;
}

export interface Resumption<State> {
  /** Where an earlier reader of this file stopped. */
  state?: State;
  /** The state of the session's main file, when this file is one of its companions. */
  main?: State;
}

export interface Format<State = unknown> {
  name: string;
  /** What the summary calls its files. */
  label: string;
  recognises(record: unknown): boolean;
  open(options: ReadOptions, sink: Sink, from?: Resumption<State>): FormatReader<State>;
  /** Puts a whole file's records into the order of reading, where they are not written in it. */
  arrange?(records: unknown[]): Iterable<unknown>;
  /** Where the agent keeps its files. */
  defaultFolder?(home: string, environment: Record<string, string | undefined>): string;
  /** The session files and folders in that place, where it holds other things too. `list` names a folder's entries. */
  sessionPaths?(folder: string, list: (folder: string) => string[]): string[];
  /** The folder of other files that belong to this file's session. */
  companionFolder?(file: string): string;
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
