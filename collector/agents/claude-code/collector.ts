import type { EventInput } from "@/core/events";
import { claudeCode } from "@/ingest/formats/claude-code";
import { object, string } from "@/ingest/formats/claude-code/row";
import { remember, type TranscriptState } from "@/ingest/formats/claude-code/state";
import type { Visit } from "../../hook/collector";
import { followSessionFiles } from "../../hook/follow-session-files";
import { nativePath } from "../../identity";
import type { Note } from "./on-hook";

type Load = Extract<EventInput, { type: "skill.loaded" }>;

/** A load's hook and its row come in either order, and whichever is first waits for the other. */
interface Memory {
  latencies: NonNullable<Note["latency"]>[];
  loads: Load[];
  contextWindow: number;
}

const MOST_WAITING = 100;

export const collector = followSessionFiles<TranscriptState, Note, Memory>(claudeCode, {
  takeNotes({ notes, memory, emit }) {
    for (const { latency, contextWindow } of notes) {
      memory.contextWindow = contextWindow ?? memory.contextWindow;
      if (!latency) continue;
      // A call can succeed and bring no body, so a latency alone is never sent as a load.
      const load = memory.loads?.find(({ id }) => id === latency.load);
      if (load) emit({ ...load, latency_ms: latency.ms });
      memory.latencies ??= [];
      remember(memory.latencies, latency, (other) => other.load === latency.load, MOST_WAITING);
    }
  },

  enrich(event, state, visit) {
    const { memory } = visit;
    if (event.type === "task.ended" && !event.thread_id)
      return { ...event, context_window: memory.contextWindow };
    if (event.type === "skill.failed" && event.version) return withVersion(event, state, visit);
    if (event.type !== "skill.loaded") return event;
    const load = withVersion(event, state, visit);
    memory.loads ??= [];
    remember(memory.loads, load, ({ id }) => id === load.id, MOST_WAITING);
    return { ...load, latency_ms: memory.latencies?.find((it) => it.load === load.id)?.ms };
  },

  // Only the main file says which task a subagent works for, and who asked for a forked skill.
  isAhead(firstRecord, main) {
    const { timestamp, promptId } = object(firstRecord);
    const thread = main.threads.find(({ id }) => !id);
    if (firstRecord === undefined || !thread) return true;
    const isNoTaskYet = thread.request !== undefined && thread.request.promptId === promptId;
    return isNoTaskYet || Date.parse(string(timestamp) ?? "") > thread.clock;
  },
});

/** The text that was loaded is the best witness, unless arguments or the output of commands were put into it. */
function withVersion<Event extends Extract<EventInput, { type: "skill.loaded" | "skill.failed" }>>(
  event: Event,
  { folders }: TranscriptState,
  { meetSkill }: Visit<Note, Memory>,
): Event {
  const known = folders.findLast(({ skill }) => skill === event.skill);
  if (!known) return event;
  const file = nativePath(`${known.folder}/SKILL.md`);
  const onDisk = meetSkill({ name: event.skill, file, scope: known.scope, time: Number(event.time) });
  return onDisk && (!event.version || onDisk.runsCommands) ? { ...event, version: onDisk.version } : event;
}
