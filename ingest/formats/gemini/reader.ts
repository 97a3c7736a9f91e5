import { posix } from "node:path";
import type { FormatReader, ReadOptions, Resumption, Sink } from "../format";
import { normalPath } from "../shell/paths";
import { type Fields, object, objects, string } from "../thread/fields";
import { newThread, type Thread } from "../thread/state";
import { reportTask } from "../thread/tasks";
import { readRemoval, readRewind, readSnapshot } from "./history";
import { readMessage } from "./messages";
import { type ChatState, newState } from "./state";

export function openChat(
  options: ReadOptions,
  sink: Sink,
  { state = newState() }: Resumption<ChatState> = {},
): FormatReader<ChatState> {
  return {
    state,

    read(record) {
      const fields = object(record);
      state.thread ??= threadOf(fields, options);
      if (!state.thread) return;
      const reading = { options, sink, state, thread: state.thread };
      const snapshot = object(fields.$set).messages;
      if (Array.isArray(fields.messages)) for (const it of objects(fields.messages)) readMessage(reading, it);
      else if (Array.isArray(snapshot)) readSnapshot(reading, objects(snapshot));
      else if (fields.$patch) readRemoval(reading, object(fields.$patch).removeIds);
      else if (fields.$rewindTo) readRewind(reading, fields.$rewindTo);
      else readMessage(reading, fields);
    },

    lose() {},

    flush() {
      if (state.thread) reportTask({ options, sink, thread: state.thread });
    },
  };
}

/** A session lies in `<project>/chats`, and its subagents in a folder there that has the session's id. */
function threadOf(header: Fields, { file, readSideFile }: ReadOptions): Thread | undefined {
  const id = string(header.sessionId);
  if (!id) return undefined;
  const folder = posix.dirname(file.replaceAll("\\", "/"));
  const isSubagent = header.kind === "subagent";
  const parent = isSubagent && posix.basename(folder) !== "chats" ? posix.basename(folder) : undefined;
  if (isSubagent && !parent) return undefined;
  const project = posix.dirname(parent ? posix.dirname(folder) : folder);
  const directory = readSideFile?.(`${project}/.project_root`)?.trim();
  return newThread({
    agent: "gemini",
    session: parent ?? id,
    id: parent && id,
    directory: directory ? normalPath(directory) : undefined,
  });
}
