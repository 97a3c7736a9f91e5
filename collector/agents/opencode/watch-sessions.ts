import type { EventInput } from "@/core/events";
import { opencode } from "@/ingest/formats/opencode";
import type { SessionsState } from "@/ingest/formats/opencode/reader";
import { count, type Fields, object, objects, string } from "@/ingest/formats/thread/fields";
import { createLinkFollower } from "../../follow-links";
import { readSideFile } from "../../read-side-file";
import type { Note } from "./note";

const MOST_SESSIONS = 200;
const MOST_READ = 500;

interface Watching {
  prompts(): boolean;
  /** Where an earlier process left a session. */
  recall(session: string): SessionsState | undefined;
  /** The session's messages so far, as `{info, parts}`. */
  history(session: string): Promise<unknown>;
  deliver(session: string, note: Note): void;
  /** A person's task has just been answered. */
  onAnswered(): void;
}

interface Pending {
  info: Fields;
  parts: Map<unknown, Fields>;
  system?: string;
}

interface Watched {
  id: string;
  info?: Fields;
  state?: SessionsState;
  /** Messages that are still being written, in order. */
  pending: Map<unknown, Pending>;
  /** What came before the first announced message: work from before `connect`, or another process's fork. */
  earlier?: Fields[];
  /** Finished messages, which OpenCode may announce again. */
  read: Set<unknown>;
  events: EventInput[];
  listing?: string;
  contextWindow?: number;
}

/** Puts OpenCode's events together into the messages of its database, and gives them to the import's reader. */
export function watchSessions(watching: Watching) {
  const sessions = new Map<string, Watched>();

  function watched(id: string): Watched {
    const session = sessions.get(id) ?? {
      id,
      state: watching.recall(id),
      pending: new Map(),
      read: new Set(),
      events: [],
    };
    sessions.delete(id);
    sessions.set(id, session);
    keepLatest(sessions, MOST_SESSIONS);
    return session;
  }

  /** Reads the messages up to `last`, and reports the task as it then stands if `report` says so. */
  function read(session: Watched, last: unknown, report: boolean): void {
    const sink = { event: (event: EventInput) => void session.events.push(event), omit() {} };
    const options = {
      prompts: watching.prompts(),
      identify: () => ({}),
      file: "",
      readSideFile,
      followLinks: createLinkFollower(),
    };
    const reader = opencode.open(options, sink, { state: session.state });
    session.state = reader.state;
    reader.read({ session: session.info ?? { id: session.id } });
    for (const message of session.earlier?.splice(0) ?? []) reader.read(message);
    for (const [id, { info, parts, system }] of session.pending.has(last) ? session.pending : []) {
      session.pending.delete(id);
      session.read.add(id);
      reader.read({
        info: { ...info, contextWindow: session.contextWindow },
        parts: [...parts.values()],
        system,
      });
      if (id === last) break;
    }
    keepLatest(session.read, MOST_READ);
    if (!report && !reader.state.thread?.task?.outcome) return;
    reader.flush();
    if (session.events.length > 0)
      watching.deliver(session.id, { events: session.events.splice(0), state: reader.state });
  }

  const unanswered = (session: Watched) =>
    [...session.pending.values()].find(
      ({ info }) => info.role === "assistant" && !object(info.time).completed,
    );

  /** OpenCode is not kept waiting. Its own answer comes long before the model's. */
  function fetchEarlier(session: Watched, first: unknown): void {
    session.earlier = [];
    function take(history: unknown) {
      const messages = objects(history);
      const end = messages.findIndex(({ info }) => object(info).id === first);
      if (!session.state && end > 0) session.earlier = messages.slice(0, end);
    }
    watching.history(session.id).then(take, () => {});
  }

  function onMessage(session: Watched, info: Fields): void {
    if (session.read.has(info.id)) return;
    if (!session.state && !session.earlier) fetchEarlier(session, info.id);
    const begun = session.pending.get(info.id);
    const message = begun ?? { info, parts: new Map() };
    message.info = info;
    session.pending.set(info.id, message);
    // A fork announces each copy as finished, and only then its parts. They are read with its own first answer.
    if (!begun || info.role !== "assistant" || !object(info.time).completed) return;
    const before = session.state?.thread?.task?.outcome && session.state.thread.task.key;
    read(session, info.id, false);
    const { task, id: subagent } = session.state?.thread ?? {};
    if (task?.outcome === "success" && task.key !== before && !task.copied && !subagent)
      watching.onAnswered();
  }

  return {
    onEvent(event: unknown): void {
      const { type, properties } = object(event);
      const { info: about, part: piece, sessionID, error } = object(properties);
      const [info, part] = [object(about), object(piece)];
      if (type === "session.created" || type === "session.updated") {
        const parent = string(info.parentID);
        const root = parent && (string(sessions.get(parent)?.info?.parentID) ?? parent);
        watched(String(info.id)).info = { ...info, parentID: root };
      } else if (type === "message.updated") onMessage(watched(String(info.sessionID)), info);
      else if (type === "message.part.updated") {
        sessions.get(String(part.sessionID))?.pending.get(part.messageID)?.parts.set(part.id, part);
      } else if (type === "session.error") {
        const session = sessions.get(String(sessionID));
        const message = session && unanswered(session);
        if (message) message.info = { ...message.info, error };
      } else if (type === "session.idle") {
        // After an error, `opencode run` can exit before it has announced the end of the message.
        const session = watched(String(sessionID));
        const { id, error: fault } = unanswered(session)?.info ?? {};
        read(session, fault ? id : undefined, true);
      }
    },

    /** The system prompt of a model call. That of a call for a title or a summary has no listing. */
    onSystem(input: unknown, output: unknown): void {
      const { sessionID, model } = object(input);
      const session = sessions.get(String(sessionID));
      const text = [object(output).system].flat().join("\n");
      const listing = /<available_skills>[\s\S]*?<\/available_skills>|No skills are currently available/.exec(
        text,
      )?.[0];
      if (!session || !listing) return;
      session.contextWindow = count(object(object(model).limit).context) || undefined;
      const request = [...session.pending.values()].find(({ info }) => info.role === "user");
      if (!request || listing === session.listing) return;
      request.system = listing;
      session.listing = listing;
    },
  };
}

function keepLatest(items: Map<unknown, unknown> | Set<unknown>, most: number): void {
  for (const key of items.keys()) {
    if (items.size <= most) return;
    items.delete(key);
  }
}
