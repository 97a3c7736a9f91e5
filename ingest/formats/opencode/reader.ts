import type { FormatReader, ReadOptions, Resumption, Sink } from "../format";
import { normalPath } from "../shell/paths";
import { count, type Fields, object, objects, string } from "../thread/fields";
import { newThread, type Thread } from "../thread/state";
import { reportTask } from "../thread/tasks";
import { readListing } from "./listing";
import { readRequest, readResponse, type SessionState } from "./messages";

/** Sessions are read one after the other, so only the latest is kept. */
export interface SessionsState {
  thread?: Thread;
  session?: SessionState;
}

export function openSessions(
  options: ReadOptions,
  sink: Sink,
  { state = {} }: Resumption<SessionsState> = {},
): FormatReader<SessionsState> {
  function flush() {
    if (state.thread) reportTask({ options, sink, thread: state.thread });
  }

  function readSession(session: Fields) {
    const id = string(session.id);
    if (id === state.session?.id) return;
    flush();
    const parent = string(session.parentID);
    const directory = string(session.directory);
    state.session = id ? { id, createdAt: count(object(session.time).created), recent: [] } : undefined;
    state.thread = newThread({
      agent: "opencode",
      agentVersion: string(session.version),
      session: parent ?? id ?? "",
      id: parent && id,
      directory: directory && normalPath(directory),
    });
  }

  function readMessage(record: Fields) {
    const { thread, session } = state;
    const info = object(record.info);
    const id = string(info.id);
    const time = count(object(info.time).created);
    if (!thread || !session || !id || !time || info.sessionID !== session.id) return;
    const reading = { options, sink, thread, session };
    const message = { id, time, info, parts: objects(record.parts) };
    if (typeof record.system === "string") readListing(reading, record.system);
    if (info.role === "user") readRequest(reading, message);
    else if (info.role === "assistant") readResponse(reading, message);
  }

  return {
    state,
    read(record) {
      const fields = object(record);
      if (Array.isArray(fields.messages)) {
        readSession(object(fields.info));
        for (const message of objects(fields.messages)) readMessage(message);
      } else if (fields.session) readSession(object(fields.session));
      else readMessage(fields);
    },
    lose() {},
    flush,
  };
}
