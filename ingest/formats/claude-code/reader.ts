import type { FormatReader, ReadOptions, Resumption, Sink } from "../format";
import { normalPath } from "../shell/paths";
import { readCompaction, readKeptBodies } from "./compaction";
import { readListing, sendListing } from "./listing";
import { failLoad } from "./loads";
import { readNotice } from "./notices";
import type { Reading } from "./reading";
import { readCommandOutput, readUnknownCommand } from "./requests";
import { readResponse } from "./responses";
import { type Fields, object, type Row, skillName, string, textOf } from "./row";
import { newState, newThread, remember, type Thread, type TranscriptState } from "./state";
import { leaveTask, reportTask } from "./tasks";
import { readUserRow } from "./user-rows";

const MOST_THREADS = 32;
const RECENT_ROWS = 16;

/** Files of this shape that Claude Code keeps for itself. */
const BOOKKEEPING = /^(?:model-calls$|a(?:compact|prompt_suggestion|side_question)-)/;

/** Rows are written a little out of order. A longer step back is the clock's own. */
const LONGEST_DISORDER_MS = 60_000;
const TICK_MS = 0.002;

const HANDLERS = new Map<unknown, (reading: Reading, row: Row) => void>([
  ["user", readUserRow],
  ["assistant", readResponse],
  ["attachment", readAttachment],
  ["system", readSystemRow],
]);

export function openTranscript(
  options: ReadOptions,
  sink: Sink,
  { state = newState(), main }: Resumption<TranscriptState> = {},
): FormatReader<TranscriptState> {
  const readingOf = (thread: Thread): Reading => ({ options, sink, state, main, thread });

  function threadOf(fields: Fields, uuid: string): Thread | undefined {
    const { threads } = state;
    const agentId = string(fields.agentId);
    if (BOOKKEEPING.test(agentId ?? "")) return undefined;
    const unnamed = fields.isSidechain === true && !agentId;
    const id = fields.isSidechain === false ? undefined : agentId;
    const parent = string(fields.parentUuid);
    const known = unnamed
      ? parent && (threads.find((it) => it.recentRows.includes(parent)) ?? threads.findLast((it) => it.id))
      : threads.find((it) => it.id === id);
    const thread = known || newThread(unnamed ? uuid : id);
    // Older versions open each session with subagents that only warm the cache.
    if (!known && thread.id && textOf(object(fields.message).content) === "Warmup") thread.ignored = true;
    if (unnamed) remember(thread.recentRows, uuid, () => false, RECENT_ROWS);

    if (threads.at(-1) !== thread) remember(threads, thread, (it) => it === thread);
    if (threads.length > MOST_THREADS) {
      const oldest = threads.findIndex((it) => it.id);
      for (const ended of threads.splice(oldest, 1)) leaveTask(readingOf(ended));
    }
    return thread.ignored ? undefined : thread;
  }

  return {
    state,

    read(record) {
      const fields = object(record);
      const handler = HANDLERS.get(fields.type);
      if (!handler && state.openedAt !== undefined) return;
      const written = Date.parse(string(fields.timestamp) ?? "");
      if (written) state.openedAt ??= fields.operation === "enqueue" ? written : 0;
      const uuid = string(fields.uuid);
      const session = string(fields.sessionId);
      if (!handler || !uuid || !session) return;

      const thread = threadOf(fields, uuid);
      if (!thread || (!written && !thread.clock)) return;
      const isLater = written > thread.clock || written < thread.clock - LONGEST_DISORDER_MS;
      thread.clock = isLater ? written : thread.clock + TICK_MS;
      if (!thread.lastRow || fields.parentUuid !== thread.lastRow) thread.sinceResponse ??= "gap";
      thread.lastRow = uuid;
      const directory = string(fields.cwd);
      if (directory) state.startDirectory ??= normalPath(directory);
      handler(readingOf(thread), {
        fields,
        uuid,
        session,
        time: thread.clock,
        promptId: string(fields.promptId),
      });
    },

    lose() {
      state.lostLine = true;
    },

    flush() {
      for (const thread of state.threads) if (thread.task) reportTask(readingOf(thread), thread.task);
    },
  };
}

function readAttachment(reading: Reading, row: Row): void {
  const attachment = object(row.fields.attachment);
  if (attachment.type === "skill_listing") {
    readListing(reading, row, attachment);
    sendListing(reading, row.time);
  } else if (attachment.type === "invoked_skills") {
    readKeptBodies(reading, row, attachment);
  } else if (attachment.type === "unknown_command_fallback") {
    failLoad(
      reading,
      { id: row.uuid, name: skillName(attachment.commandName), time: row.time },
      "Unknown skill",
    );
  } else if (attachment.type === "queued_command" && attachment.commandMode === "task-notification") {
    readNotice(reading, row, textOf(attachment.prompt));
  }
}

function readSystemRow(reading: Reading, row: Row): void {
  const { subtype, content, promptHookNotice } = row.fields;
  const text = string(content) ?? "";
  if (subtype === "compact_boundary") readCompaction(reading, row);
  else if (reading.thread.id) return;
  else if (subtype === "local_command" && text.startsWith("<command-")) reading.sink.omit("built_in_command");
  else if (subtype === "local_command") readCommandOutput(reading, row, text);
  else if (object(promptHookNotice).kind === "blocked") reading.sink.omit("blocked_prompt");
  else if (subtype === "informational") readUnknownCommand(reading, row, text);
}
