import { readdir } from "node:fs/promises";
import { join } from "node:path";
import type { EventInput } from "@/core/events";
import type { Format } from "@/ingest/formats/format";
import { createLinkFollower } from "../follow-links";
import { readSideFile } from "../read-side-file";
import type { Collector, Visit } from "./collector";
import { firstRecordOf, followFile, type Position } from "./follow-file";

export interface FileMemory<State> {
  positions: Record<string, Position<State> | undefined>;
}

interface Following<State, Note, Memory extends object> {
  /** Runs before the files are read. */
  takeNotes?(visit: Visit<Note, Memory>): void;
  /** Adds what the file does not say. `state` is the reader's, just then. */
  enrich?(event: EventInput, state: State, visit: Visit<Note, Memory>): EventInput;
  /** Holds a companion back until the main file has caught up with the companion's first record. */
  isAhead?(firstRecord: unknown, main: State): boolean;
}

/** A collector that reads the new lines of a session's files with the import's own reader, so the two agree. */
export function followSessionFiles<State, Note = unknown, Memory extends object = object>(
  format: Format<State>,
  { takeNotes, enrich, isAhead }: Following<State, Note, Memory> = {},
): Collector<Note, Memory & FileMemory<State>> {
  return {
    async read(visit) {
      takeNotes?.(visit);
      if (!visit.file) return;
      const memory: Partial<FileMemory<State>> = visit.memory;
      memory.positions ??= {};
      const { positions } = memory;
      const { prompts, identify } = visit;
      const options = { prompts, identify, readSideFile, followLinks: createLinkFollower() };

      async function follow(file: string, main?: State) {
        positions[file] = await followFile(file, positions[file], (state) => {
          const event = (read: EventInput) => visit.emit(enrich?.(read, reader.state, visit) ?? read);
          const reader = format.open({ ...options, file }, { event, omit() {} }, { state, main });
          return reader;
        });
        return positions[file]?.state;
      }

      const main = await follow(visit.file);
      for (const file of await companionsOf(format, visit.file)) {
        const mayWait = !visit.final && !positions[file];
        if (mayWait && (main === undefined || isAhead?.(await firstRecordOf(file), main))) continue;
        await follow(file, main);
      }
    },

    async textOfTask({ file }, { task_id }) {
      const found: Partial<Record<"task.started" | "task.ended", EventInput>> = {};
      function event(read: EventInput) {
        const hasText =
          (read.type === "task.started" && read.prompt) || (read.type === "task.ended" && read.reply);
        if (hasText && read.task_id === task_id && !read.thread_id) found[read.type] = read;
      }
      if (file) {
        const options = { prompts: true, identify: () => ({}), file };
        await followFile(file, undefined, () => format.open(options, { event, omit() {} }));
      }
      return Object.values(found);
    },
  };
}

async function companionsOf<State>(format: Format<State>, file: string): Promise<string[]> {
  const folder = format.companionFolder?.(file);
  if (!folder) return [];
  const names = await readdir(folder, { recursive: true }).catch(() => []);
  return names
    .filter((name) => name.endsWith(".jsonl"))
    .sort()
    .map((name) => join(folder, name));
}
