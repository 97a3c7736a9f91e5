import { join } from "node:path";
import { expect, test } from "vitest";
import {
  fixturesOf,
  ofType,
  readAll,
  recordsOf,
  sessionFiles,
  settled,
} from "@/ingest/formats/thread/testing/sessions";
import { watchSessions } from "./watch-sessions";

const LISTING =
  "<available_skills><skill><name>sql</name><description>Queries.</description></skill></available_skills>";

/** Announces a session as OpenCode does: each message, then its parts, then its end, and now and then again. */
function announce(records, { restarts = false, system = "" } = {}) {
  const [events, states] = [[], new Map()];
  let answered = 0;
  const start = () =>
    watchSessions({
      prompts: () => false,
      recall: (session) => states.get(session),
      history: async () => [],
      deliver(session, note) {
        const copy = JSON.parse(JSON.stringify(note));
        events.push(...copy.events);
        states.set(session, copy.state);
      },
      onAnswered: () => answered++,
    });
  let [watcher, current] = [start(), undefined];
  const send = (type: string, properties: object) => watcher.onEvent({ type, properties });
  for (const { session, info, parts } of records) {
    if (session) {
      if (current) send("session.idle", { sessionID: current.id });
      current = session;
      continue;
    }
    const { sessionID } = info;
    if (restarts && info.role === "user" && states.has(sessionID)) {
      send("session.idle", { sessionID });
      watcher = start();
    }
    send("session.updated", { info: current });
    const isCopy = info.time.created < current.time.created;
    send("message.updated", { info: isCopy ? info : { ...info, time: { created: info.time.created } } });
    watcher.onSystem(
      { sessionID, model: { limit: { context: 9000 } } },
      { system: ["You are helpful.", system] },
    );
    for (const part of parts)
      send("message.part.updated", { part: { ...part, sessionID, messageID: info.id } });
    for (const _ of isCopy ? [] : [1, 2]) send("message.updated", { info });
  }
  send("session.idle", { sessionID: current.id });
  return { events: settled(events), answered };
}

const fixture = (folder: string) => recordsOf(sessionFiles(join(fixturesOf("opencode"), folder))[0]);

test.each([
  "captures/errors",
  "captures/user-named",
  "captures/two-turns",
  "recorded/fork",
  "recorded/compaction",
  "recorded/subagent",
])("the plugin sends for %s what an import sends, also across restarts", (folder) => {
  const { format, records } = fixture(folder);
  const imported = settled(readAll(format, records, { identify: () => ({}) }).events);
  expect(announce(records).events).toEqual(imported);
  expect(announce(records, { restarts: true }).events).toEqual(imported);
});

test("it adds the listing, once while that stays the same, and the context window", () => {
  const { events } = announce(fixture("captures/two-turns").records, { system: LISTING });
  expect(ofType(events, "skills.listed")).toMatchObject([{ skills: [{ name: "sql", shown: "full" }] }]);
  expect(ofType(events, "task.ended")).toMatchObject(Array(2).fill({ context_window: 9000 }));
});

test.each(["recorded/fork", "recorded/subagent"])(
  "in %s only a person's own two tasks may be asked about",
  (folder) => {
    expect(announce(fixture(folder).records).answered).toBe(2);
  },
);

test("the copies of another process's fork are fetched and fill its context", async () => {
  const { records } = fixture("recorded/fork");
  const [{ session }, ...messages] = records.slice(records.findLastIndex((record) => record.session));
  const events = [];
  const watcher = watchSessions({
    prompts: () => false,
    recall: () => undefined,
    history: async () => messages,
    deliver: (_, note) => events.push(...note.events),
    onAnswered() {},
  });
  watcher.onEvent({ type: "session.updated", properties: { info: session } });
  for (const { info, parts } of messages.filter(
    (message) => message.info.time.created >= session.time.created,
  )) {
    const announced = [
      ["message.updated", { info: { ...info, time: { created: info.time.created } } }],
      ...parts.map((part) => [
        "message.part.updated",
        { part: { ...part, sessionID: session.id, messageID: info.id } },
      ]),
      ["message.updated", { info }],
    ];
    for (const [type, properties] of announced) watcher.onEvent({ type, properties });
    await Promise.resolve();
  }
  expect(ofType(events, "skill.loaded")).toMatchObject([{ skill: "release-notes" }]);
  expect(ofType(events, "context.compacted")).toMatchObject([{ kept: [{ name: "sql-style" }] }]);
});
