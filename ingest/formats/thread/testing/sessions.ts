import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { readForkBase } from "@/collector/read-fork-base";
import { FORMATS } from "../..";

export const fixturesOf = (agent: string) =>
  fileURLToPath(new URL(`../../${agent}/fixtures`, import.meta.url));

export const sessionFiles = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".jsonl"))
    .sort()
    .map((file) => join(folder, file));

/** A file's records in the order in which its format reads them. */
export function recordsOf(file: string) {
  const lines = readFileSync(file, "utf8").trim().split("\n");
  const records = lines.map((line) => JSON.parse(line));
  const format = FORMATS.find((candidate) => candidate.recognises(records[0]));
  return { format, records: [...(format.arrange?.(records) ?? records)] };
}

/** Reads records as a process of its own would: nothing but JSON comes in or goes out. */
export function readAll(format, records: unknown[], { state, ...more }: Record<string, unknown> = {}) {
  const events = [];
  const sink = { event: (event) => events.push(JSON.parse(JSON.stringify(event))), omit() {} };
  const options = {
    prompts: false,
    file: "/t.jsonl",
    identify: () => ({ project: "shop" }),
    readForkBase,
    ...more,
  };
  const reader = format.open(options, sink, { state });
  for (const record of records) reader.read(record);
  reader.flush();
  return { events, state: JSON.parse(JSON.stringify(reader.state)) };
}

/** One event for each id, and only the latest report of each task's thread. */
export function settled(events) {
  const byKey = new Map();
  for (const event of events) {
    const key = event.type === "task.ended" ? event.id.replace(/:end:.*/, "") : event.id;
    const before = byKey.get(key);
    byKey.delete(key);
    byKey.set(
      key,
      event.type === "task.ended" ? event : { ...before, ...event, time: (before ?? event).time },
    );
  }
  return [...byKey.values()].sort((a, b) => a.time - b.time || a.id.localeCompare(b.id));
}

/** What the recording of a real session gives, over all of its files. */
export const readRecorded = (agent: string, name: string) =>
  settled(
    sessionFiles(join(fixturesOf(agent), "recorded", name)).flatMap((file) => {
      const { format, records } = recordsOf(file);
      return readAll(format, records, { file }).events;
    }),
  );

export const ofType = (events, type: string) => events.filter((event) => event.type === type);
