import { describe, expect, test } from "vitest";
import { ofType, readAll, readRecorded, settled } from "../thread/testing/sessions";
import { gemini } from ".";

const HEADER = { sessionId: "s", projectHash: "p" };
const FOLDER = "/home/dev/shop/.gemini/skills/sql";
const at = (second: number) => new Date(Date.UTC(2026, 8, 1, 0, 0, second)).toISOString();

const say = (type: string, second: number, content: unknown, more = {}) => ({
  id: `${type}${second}`,
  timestamp: at(second),
  type,
  content,
  ...more,
});
const answer = (second: number, text: string, ...toolCalls: object[]) =>
  say("gemini", second, text, {
    model: "m",
    tokens: { input: 100, output: 5, thoughts: 2, cached: 40 },
    toolCalls,
  });
const call = (name: string, args: object, response: object, more = {}) => ({
  ...{ id: `${name}_1`, name, args, status: "success", result: [{ functionResponse: { response } }] },
  ...more,
});
const activate = (name: string, more = {}) =>
  call(
    "activate_skill",
    { name },
    {
      output: `<activated_skill name="${name}">\n<instructions>Do it.</instructions>\n<available_resources>`,
    },
    more,
  );

const read = (...records: object[]) => settled(readAll(gemini, records, { prompts: true }).events);

test("an older version's JSON document reads like its lines, under the same ids", () => {
  const id = "activate_skill-1788220801000-ab";
  const messages = [
    say("user", 0, "/help"),
    say("user", 1, "Check it."),
    answer(2, "", activate("sql", { id })),
    answer(3, "Done."),
  ];
  const events = read({ ...HEADER, messages });
  expect(events).toEqual(read(HEADER, ...messages));
  expect(events).toMatchObject([
    { type: "task.started", prompt: "Check it." },
    { type: "skill.loaded", trigger: "model", after_calls: 1 },
    {
      type: "task.ended",
      outcome: "success",
      model_calls: 2,
      input_tokens: 200,
      cached_tokens: 80,
      output_tokens: 14,
    },
  ]);
});

test("a typed skill that is written into the last answer belongs to the next task", () => {
  const typed = activate("sql", { id: "activate_skill-1788220830000-ab", timestamp: at(30) });
  const prompt = say("user", 31, "Again.", { displayContent: "/sql Again." });
  const events = read(
    HEADER,
    say("user", 0, "Hi."),
    answer(1, "Hello."),
    answer(1, "Hello.", typed),
    prompt,
    answer(32, "Done."),
  );
  expect(ofType(events, "skill.loaded")).toMatchObject([
    { task_id: "user31", trigger: "user", after_calls: 0 },
  ]);
  expect(ofType(events, "task.ended")).toMatchObject(
    Array(2).fill({ outcome: "success", model_calls: 1, duration_ms: 1000 }),
  );
});

test("restored history and the nudge to go on are no tasks", () => {
  const restored = [say("user", 0, "Old."), say("gemini", 0, [{ text: "Old answer." }], { tokens: null })];
  const events = read(
    HEADER,
    ...restored,
    say("user", 5, "New."),
    answer(6, "I will."),
    say("user", 7, "Please continue."),
    answer(8, "Done."),
  );
  expect(events).toMatchObject([{ prompt: "New." }, { model_calls: 2, reply: "Done." }]);
});

test.each([
  [say("info", 2, "Request cancelled."), "interrupted"],
  [say("error", 2, "[API Error: quota]"), "failure"],
])("%j ends an unanswered task", (ending, outcome) => {
  expect(read(HEADER, say("user", 1, "Do it."), ending)).toMatchObject([
    { type: "task.started" },
    { outcome },
  ]);
});

test("a denied activation is refused, a stopped one is nothing, and output cannot fake an exit code", () => {
  const stopped = (error: string) =>
    call("activate_skill", { name: "sql" }, { error }, { status: "cancelled" });
  const script = call(
    "run_shell_command",
    { command: `sh ${FOLDER}/x.sh` },
    { output: "Output: Exit Code: 1\nok\nProcess Group PGID: 4" },
  );
  const opened = call(
    "read_file",
    { file_path: `${FOLDER}/SKILL.md` },
    { output: "---\nname: sql-style\n---\nDo it." },
  );
  const calls = [
    stopped("[Operation Cancelled] Reason: User denied execution."),
    stopped("Operation cancelled"),
    script,
    opened,
  ];
  expect(
    read(HEADER, say("user", 1, "Do it."), answer(2, "", ...calls), answer(3, "Done.")).slice(1),
  ).toMatchObject([
    { type: "skill.failed", kind: "refused" },
    { type: "skill.used", path: "x.sh" },
    { type: "skill.loaded", skill: "sql-style", trigger: "read", version: expect.any(String) },
    { type: "task.ended" },
  ]);
});

test("a rewind takes later bodies out of the context", () => {
  const task = (second: number, skill: string) => [
    say("user", second, "Do it."),
    answer(second + 1, "", activate(skill)),
    answer(second + 2, "Done."),
  ];
  const events = read(HEADER, ...task(0, "sql"), ...task(10, "voice"), { $rewindTo: "user10" });
  expect(ofType(events, "context.compacted")).toMatchObject([{ kept: [{ name: "sql" }] }]);
});

describe("recorded from Gemini CLI 0.72.0", () => {
  test("a task that got no answer does not last until the next prompt", () => {
    const [unfinished, finished] = ofType(readRecorded("gemini", "endings"), "task.ended");
    expect([unfinished.outcome, finished.outcome]).toEqual(["interrupted", "success"]);
    expect(unfinished.duration_ms).toBeLessThan(finished.time - unfinished.time);
  });

  test("a compression writes the running task's prompt again, and keeps its body alone", () => {
    const events = readRecorded("gemini", "compaction");
    expect(ofType(events, "task.started")).toHaveLength(2);
    expect(ofType(events, "skill.loaded")).toHaveLength(2);
    expect(ofType(events, "context.compacted")).toMatchObject([
      { kept: [{ name: "release-notes" }], after_calls: 1 },
    ]);
  });

  test("a subagent is a thread of its parent's session", () => {
    const events = readRecorded("gemini", "subagent");
    expect(new Set(events.map(({ session_id }) => session_id)).size).toBe(1);
    expect(ofType(events, "task.started")).toHaveLength(2);
    expect(events.filter(({ thread_id }) => thread_id)).toMatchObject([
      { skill: "sql-style" },
      { model_calls: 2 },
    ]);
  });
});
