import { execFile, execFileSync, spawnSync } from "node:child_process";
import { promisify } from "node:util";
import { afterEach, describe, expect, test, vi } from "vitest";
import { versionHash } from "@/core/version-hash";
import { versionOf } from ".";
import { setUp } from "./testing/set-up";

afterEach(() => vi.restoreAllMocks());

const byName = ({ items }) => Object.fromEntries(items.map((item) => [item.name, item]));

test("with SKILLWATCH_DISABLE, as in an eval run, nothing is reported", async () => {
  vi.stubEnv("SKILLWATCH_DISABLE", "1");
  const { client, read } = await setUp().finally(vi.unstubAllEnvs);
  const task = client.task();
  task.loaded("a");
  task.end();
  expect(await read("summary")).toMatchObject({ tasks: 0, loads: 0 });
});

test("versionOf gives the scan's version of a file, of its bytes and of its body, and never throws", () => {
  const file = "\uFEFF---\r\nname: a\r\n---\r\n\r\nGo.\r\n";
  for (const given of [file, Buffer.from(file), "Go."]) expect(versionOf(given)).toBe(versionHash("Go."));
  expect(versionOf(undefined)).toBeUndefined();
});

describe("measures", () => {
  test("the documented example of context share comes out with no count given by hand", async () => {
    const { client, read, problems } = await setUp({ agent: "bot", project: "shop" });
    const session = client.session({ user: "ada" });
    session.listed([
      { name: "a", tokens: 50 },
      { name: "b", tokens: 100 },
    ]);
    const first = session.task();
    first.modelCall({ inputTokens: 8_000 });
    await first.load("a", async () => "x".repeat(8_000), { tokens: (body) => body.length / 4 });
    first.modelCall({ inputTokens: 11_000 });
    first.modelCall({ inputTokens: 11_000 });
    first.end();
    const second = session.task({ project: "blog" });
    second.modelCall({ inputTokens: 13_000 });
    second.modelCall({ inputTokens: 13_000 });
    second.end({ outcome: "interrupted" });

    const { a, b } = byName(await read("skills"));
    expect(a).toMatchObject({ offered: 2, hits: 1, listing_tokens: 250, body_tokens: 8_000 });
    expect([a.context_share, b.context_share]).toEqual([
      expect.closeTo(0.1473, 4),
      expect.closeTo(0.0089, 4),
    ]);
    expect((await read("tasks")).items).toMatchObject([
      { task_id: second.id, agent: "bot", user: "ada", project: "blog", outcome: "interrupted" },
      { task_id: first.id, session_id: session.id, project: "shop", outcome: "success" },
    ]);
    expect(problems).toEqual([]);
  });

  test("references and compactions are placed among the calls, in a task and between two", async () => {
    const { client, read } = await setUp();
    const session = client.session();
    const first = session.task();
    first.loaded("a", { tokens: 1_000, trigger: "user" });
    first.loaded("b", { tokens: 300 });
    first.modelCall({ inputTokens: 10_000 });
    first.used("a", "forms.md", { tokens: 100 });
    first.modelCall({ inputTokens: 10_000 });
    session.compacted(["b"]);
    first.modelCall({ inputTokens: 10_000 });
    first.end();
    session.compacted();
    const second = session.task();
    second.modelCall({ inputTokens: 10_000 });
    second.end();

    const { a, b } = byName(await read("skills"));
    expect([a.body_tokens, b.body_tokens]).toEqual([2 * 1_000 + 100, 3 * 300]);
    expect((await read("tasks")).items.map((task) => task.in_context)).toEqual([[], ["a", "b"]]);
  });

  test("a subagent counts its own calls, goes on when resumed, and is ended with its task", async () => {
    const { client, read } = await setUp();
    const task = client.task();
    task.modelCall({ inputTokens: 5_000, cachedTokens: 1_000, outputTokens: 20, contextWindow: 200_000 });
    task.modelCall({ inputTokens: 6_000, cachedTokens: 4_000, outputTokens: 30 });
    const helper = task.subagent({ id: "helper" });
    helper.listed([{ name: "a", tokens: 10 }]);
    helper.modelCall({ inputTokens: 1_000 });
    helper.loaded("a", { tokens: 500 });
    helper.end();
    task.subagent({ id: "helper" }).modelCall({ inputTokens: 2_000 });
    task.end();
    task.end({ outcome: "failure" });

    expect(await read(`tasks/${task.id}`)).toMatchObject({
      outcome: "success",
      loads: [{ thread_id: "helper", after_calls: 1 }],
      threads: [
        {
          model_calls: 2,
          input_tokens: 11_000,
          cached_tokens: 5_000,
          output_tokens: 50,
          context_window: 200_000,
        },
        { thread_id: "helper", model_calls: 2, input_tokens: 3_000 },
      ],
    });
    expect(byName(await read("skills")).a).toMatchObject({ listing_tokens: 20, body_tokens: 500 });
  });

  test("usage that is not known, or known for only some calls, is not sent as a total", async () => {
    const { client, read } = await setUp();
    const [none, some, given] = [client.task(), client.task(), client.task()];
    none.end();
    some.modelCall({ inputTokens: 900 });
    some.modelCall();
    some.end();
    given.modelCall();
    given.end({ inputTokens: 700 });
    const usage = async ({ id }) => (await read(`tasks/${id}`)).threads[0];
    expect(await usage(none)).toMatchObject({ model_calls: null, input_tokens: null });
    expect(await usage(some)).toMatchObject({ model_calls: 2, input_tokens: null });
    expect(await usage(given)).toMatchObject({ model_calls: 1, input_tokens: 700 });
  });

  test("events keep their order within a millisecond, and when the clock steps back", async () => {
    const { client, read, gateway } = await setUp();
    const now = Date.now();
    const clock = vi.spyOn(Date, "now").mockReturnValue(now);
    const task = client.task();
    const names = Array.from({ length: 300 }, (_, index) => `skill-${index}`);
    for (const name of names) {
      if (name === "skill-150") clock.mockReturnValue(now - 5_000);
      task.loaded(name);
    }
    clock.mockRestore();
    expect((await read(`tasks/${task.id}`)).loads.map(({ skill }) => skill)).toEqual(names);
    expect(new Set(gateway.events().map(({ id }) => id)).size).toBe(301);
  });

  test.each([
    ["true", undefined, true],
    ["1", undefined, true],
    ["false", undefined, false],
    ["", undefined, false],
    ["true", false, false],
  ])("CI=%s with the option %s is automated: %s", async (variable, automated, expected) => {
    const { env } = process;
    process.env = { CI: variable };
    const { client, read } = await setUp({ automated }).finally(() => Object.assign(process, { env }));
    client.session().task().end();
    expect((await read("tasks")).items[0].automated).toBe(expected);
  });
});

describe("wrappers", () => {
  test("a load gives back the very value, promise or error, and is timed", async () => {
    const { client, read } = await setUp();
    const task = client.task();
    const value = {};
    const error = Object.freeze(new Error("No such skill\nwith the file's text below"));
    const slow = new Promise((resolve) => setTimeout(resolve, 60, value));
    const thrower = (thrown) => () => {
      throw thrown;
    };
    const caught = (work) => {
      try {
        task.load("broken", work, { version: "v2" });
      } catch (thrown) {
        return { thrown };
      }
    };

    expect(task.load("sync", () => value)).toBe(value);
    expect(task.load("async", () => slow)).toBe(slow);
    await slow;
    expect(caught(thrower(error)).thrown).toBe(error);
    expect(caught(thrower(null))).toEqual({ thrown: null });
    await expect(task.load("rejected", () => Promise.reject(error))).rejects.toBe(error);

    const { loads, failures } = await read(`tasks/${task.id}`);
    expect(loads.map(({ skill }) => skill)).toEqual(["sync", "async"]);
    expect(loads[1].latency_ms).toBeGreaterThan(40);
    expect(failures).toMatchObject([
      { skill: "broken", kind: "load", message: "No such skill", version: "v2" },
      { skill: "broken", message: null },
      { skill: "rejected", kind: "load", message: "No such skill" },
    ]);
  });

  test("a lazy thenable runs once, and work that began unseen has no latency", async () => {
    const { client, read } = await setUp();
    const task = client.task();
    const then = vi.fn((resolve) => resolve("rows"));
    expect(await task.load("query", () => ({ then }))).toBe("rows");
    expect(then).toHaveBeenCalledOnce();
    expect(await task.load("begun", Promise.resolve("body"))).toBe("body");
    expect((await read(`tasks/${task.id}`)).loads).toMatchObject([{}, { skill: "begun", latency_ms: null }]);
  });

  test("a script's failure has its exit code, and nothing of its command line or output", async () => {
    const { client, read, gateway } = await setUp();
    const task = client.task();
    const exiting = (code) => [process.execPath, ["-e", `console.error("MARKER"); process.exit(${code})`]];
    const byStatus = { exitCode: ({ status }) => status };

    await expect(task.script("a", "async.js", () => promisify(execFile)(...exiting(2)))).rejects.toThrow();
    expect(() => task.script("a", "sync.js", () => execFileSync(...exiting(3), { stdio: "pipe" }))).toThrow();
    expect(() => task.load("a", () => execFileSync(...exiting(3), { stdio: "pipe" }))).toThrow("MARKER");
    task.script("a", "returned.js", () => spawnSync(...exiting(4)), byStatus);
    task.script("a", "killed.js", () => ({ status: null }), byStatus);
    task.script("a", "fine.js", () => ({ status: 0 }), { ...byStatus, tokens: 12 });

    const { failures, uses } = await read(`tasks/${task.id}`);
    expect(failures.map(({ kind, path, exit_code }) => [kind, path, exit_code])).toEqual([
      ["script", "async.js", 2],
      ["script", "sync.js", 3],
      ["load", null, null],
      ["script", "returned.js", 4],
      ["script", "killed.js", null],
    ]);
    expect(uses.map(({ tokens }) => tokens)).toEqual([null, null, null, null, 12]);
    expect(JSON.stringify(gateway.requests)).not.toContain("MARKER");
  });
});

describe("prompts and replies", () => {
  const rate = (feedback) => (task) => task.feedback({ rating: "bad", ...feedback });
  const CASES = [
    ["nothing is said", {}, () => {}, false],
    ["the client opts in", { prompts: true }, () => {}, true],
    ["the option is the string false", { prompts: "false" }, () => {}, false],
    ["a person rates", {}, rate({}), true],
    ["a person rates without them", {}, rate({ attachText: false }), false],
    ["the rating is not one", {}, rate({ rating: "fine" }), false],
    ["a judge rates", {}, rate({ by: "judge" }), false],
    ["a judge rates with them", {}, rate({ by: "judge", attachText: true }), true],
    ["a link is made", {}, (task) => task.ratingLink(), false],
    ["a link is made with them", {}, (task) => task.ratingLink({ attachText: true }), true],
  ];

  test.each(CASES)("when %s", async (_, options, act, isSent) => {
    const { client, read, gateway } = await setUp(options);
    const session = client.session();
    for (const actsFirst of [false, true]) {
      const task = session.task({ prompt: "MARKER prompt" });
      if (actsFirst) await act(task);
      task.end({ reply: "MARKER reply" });
      await client.flush();
      if (!actsFirst) await act(task);
      const { prompt, reply } = await read(`tasks/${task.id}`);
      expect([prompt, reply]).toEqual(isSent ? ["MARKER prompt", "MARKER reply"] : [null, null]);
    }
    session.task({ prompt: "PRIVATE", prompts: false }).end({ reply: "PRIVATE" });

    expect((await read("summary")).tasks).toBe(3);
    expect(JSON.stringify(gateway.requests).includes("MARKER")).toBe(isSent);
    expect(JSON.stringify(gateway.requests)).not.toContain("PRIVATE");
  });

  test("a prompt larger than the queue is cut, not lost", async () => {
    const { client, read } = await setUp({ prompts: true });
    client.task({ prompt: "word ".repeat(5_000_000) });
    expect((await read("tasks")).items[0].prompt).toMatch(/^word word .*… \[cut\]$/);
  });
});

test("another process rates a task, or asks for its link, by id", async () => {
  const { client, read, problems } = await setUp();
  client.session({ id: 7 }).task({ id: 42 }).end();
  client.feedback({ taskId: "42", rating: "bad", comment: "Wrong form", expectedSkills: ["a"] });
  client.feedback({ rating: "bad" });
  const link = await client.ratingLink({ taskId: 42, sessionId: 7 });
  await read("summary");
  await fetch(link.url, { method: "POST", body: new URLSearchParams({ rating: "good" }) });

  expect((await read("feedback")).items).toMatchObject([
    { task_id: "42", session_id: "7", rating: "good" },
    { task_id: "42", session_id: "7", comment: "Wrong form", expected_skills: ["a"] },
  ]);
  expect(problems).toEqual([{ reason: "invalid", message: "Feedback needs a taskId.", dropped: 1 }]);
});
