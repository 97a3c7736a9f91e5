import { describe, expect, test } from "vitest";
import { versionHash } from "@/core/version-hash";
import { ofType, readAll, readRecorded, settled } from "../thread/testing/sessions";
import { opencode } from ".";

const START = Date.UTC(2026, 8, 1);
const FOLDER = "/home/dev/.agents/skills/tone";
const session = { id: "ses_1", directory: "/home/dev/shop", time: { created: START } };

const message = (second: number, info: object, parts: object[]) => ({
  info: {
    id: `msg_${second}`,
    sessionID: "ses_1",
    time: { created: START + second * 1000, completed: START + second * 1000 + 500 },
    ...info,
  },
  parts: parts.map((part, index) => ({ id: `prt_${second}_${index}`, ...part })),
});
const text = (text: string, more = {}) => ({ type: "text", text, ...more });
const user = (second: number, ...parts: object[]) => message(second, { role: "user" }, parts);
const tokens = { input: 10, output: 5, reasoning: 1, cache: { read: 80, write: 10 } };
const answer = (second: number, ...parts: object[]) =>
  message(second, { role: "assistant", tokens, finish: "stop" }, parts);
const summary = (second: number) =>
  message(second, { role: "assistant", tokens, finish: "stop", summary: true }, []);
const tool = (name: string, state: object) => ({
  type: "tool",
  tool: name,
  state: { status: "completed", ...state },
});
const skill = (name: string) =>
  tool("skill", { input: { name }, output: "Do it.", time: { start: START, end: START + 7 } });

const read = (messages: object[], more = {}) =>
  settled(readAll(opencode, [{ info: session, messages }], { prompts: true, ...more }).events);

test("an export gives usage with the cache in it, and the tool's own latency", () => {
  expect(opencode.recognises({ info: session, messages: [] })).toBe(true);
  expect(read([user(1, text("Do it.")), answer(2, skill("sql")), answer(3, text("Done."))])).toMatchObject([
    { type: "task.started", task_id: "msg_1" },
    { type: "skill.loaded", latency_ms: 7, after_calls: 1 },
    { outcome: "success", model_calls: 2, input_tokens: 200, cached_tokens: 160, output_tokens: 12 },
  ]);
});

describe("a typed skill", () => {
  const pasted = (body: string, request = "") => [
    user(
      1,
      text(
        `${body}\n\nBase directory for this skill: ${FOLDER}\nRelative paths in this skill are relative.\n\n${request}`,
      ),
    ),
  ];
  const onDisk = (body: string) => ({ readSideFile: () => `---\nname: "house-tone" # ours\n---\n${body}` });

  test("is named by its file, else by a title spelled like a name, else by its folder", () => {
    const name = (body: string, more = {}) => ofType(read(pasted(body), more), "skill.loaded")[0].skill;
    expect([name("# brand-voice\n", onDisk("")), name("# brand-voice\n"), name("# Brand voice\n")]).toEqual([
      "house-tone",
      "brand-voice",
      "tone",
    ]);
  });

  test("has no version where arguments may have been put into it", () => {
    const version = (messages: object[], more = {}) =>
      ofType(read(messages, more), "skill.loaded")[0].version;
    expect(version(pasted("Be kind.", "now"))).toBe(versionHash("Be kind."));
    expect(version(pasted("Be kind."), onDisk("Be kind."))).toBe(versionHash("Be kind."));
    expect(version(pasted("Greet Kim."), onDisk("Greet $1."))).toBeUndefined();
    expect(version(pasted("Greet Kim."))).toBeUndefined();
  });
});

test("a typed shell command and /compact are no tasks, and the tail keeps its bodies", () => {
  const script = tool("bash", { input: { command: `${FOLDER}/x.sh` }, metadata: { exit: 1 } });
  const events = read([
    ...[user(1, text("One.")), answer(2, skill("sql")), answer(3, text("Done."))],
    ...[user(4, text("Two.")), answer(5, skill("voice")), answer(6, text("Done."))],
    ...[user(7, text("Run by the user", { synthetic: true })), message(8, { role: "assistant" }, [script])],
    ...[user(9, { type: "compaction", auto: false, tail_start_id: "msg_4" }), summary(10)],
  ]);
  expect(ofType(events, "task.ended")).toMatchObject(Array(2).fill({ outcome: "success", model_calls: 2 }));
  expect(ofType(events, "skill.failed")).toEqual([]);
  expect(ofType(events, "context.compacted")).toMatchObject([{ kept: [{ name: "voice" }] }]);
});

test("a request that is sent again after an overflow is the same task", () => {
  const compaction = [user(3, { type: "compaction", auto: true, overflow: true }), summary(4)];
  const events = read([
    user(1, text("Do it.")),
    answer(2, skill("sql")),
    ...compaction,
    user(5, text("Do it.")),
    answer(6, text("Done.")),
  ]);
  expect(ofType(events, "task.ended")).toMatchObject([
    { task_id: "msg_1", outcome: "success", model_calls: 3 },
  ]);
});

test("a load that the user turns down is refused and ends the task; one that is cut short is nothing", () => {
  const failed = (error: string) => tool("skill", { status: "error", input: { name: "sql" }, error });
  const calls = [
    failed("The user rejected permission to use this specific tool call."),
    failed("Tool execution aborted"),
  ];
  expect(read([user(1, text("Do it.")), answer(2, ...calls)]).slice(1)).toMatchObject([
    { kind: "refused" },
    { outcome: "interrupted" },
  ]);
});

describe("recorded from OpenCode 1.19.5", () => {
  test("a killed run has no outcome, and an API error is a failure", () => {
    const ends = ofType(readRecorded("opencode", "endings"), "task.ended");
    expect(ends.map(({ outcome }) => outcome)).toEqual([undefined, "failure", "success"]);
  });

  test("a fork's copies have new ids, count nothing, and stay in context", () => {
    const events = readRecorded("opencode", "fork");
    const [, { session_id }] = ofType(events, "task.started");
    expect(ofType(events, "skill.loaded").map(({ skill }) => skill)).toEqual(["sql-style", "release-notes"]);
    expect(ofType(events, "context.compacted")).toMatchObject([
      { session_id, kept: [{ name: "sql-style" }] },
    ]);
  });

  test("a compaction and its nudge to go on are no tasks", () => {
    const events = readRecorded("opencode", "compaction");
    expect(ofType(events, "task.ended")).toMatchObject(Array(2).fill({ outcome: "success" }));
    expect(ofType(events, "context.compacted")).toMatchObject([{ kept: [], after_calls: 4 }]);
  });

  test("a subagent's session is a thread of its parent's", () => {
    const events = readRecorded("opencode", "subagent");
    expect(new Set(events.map(({ session_id }) => session_id)).size).toBe(1);
    expect(ofType(events, "task.started")).toHaveLength(2);
    expect(events.filter(({ thread_id }) => thread_id)).toMatchObject([
      { skill: "sql-style" },
      { model_calls: 2 },
    ]);
  });
});
