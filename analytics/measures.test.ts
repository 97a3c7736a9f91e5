import { describe, expect, test } from "vitest";
import { at, workbench } from "./testing/workbench";

const inTask = (task_id: string, seconds: number, ...events: object[]) =>
  events.map((event, index) => ({ session_id: "s", task_id, time: at(seconds + index), ...event }));
const listed = (...skills) => ({ type: "skills.listed", skills });
const loaded = (skill: string, more = {}) => ({ type: "skill.loaded", skill, ...more });
const ended = (model_calls?: number, input_tokens?: number, more = {}) => ({
  type: "task.ended",
  model_calls,
  input_tokens,
  ...more,
});
const started = { type: "task.started" };

test("the worked example of docs/measures.md", async () => {
  const bench = workbench();
  await bench.send(
    ...inTask("1", 0, started, listed({ name: "A", tokens: 50 }, { name: "B", tokens: 100 })),
    ...inTask("1", 5, loaded("A", { tokens: 2000, after_calls: 1 }), ended(3, 30_000)),
    ...inTask("2", 60, started, ended(2, 26_000)),
  );
  expect(await bench.skill("A")).toMatchObject({
    offered: 2,
    hits: 1,
    listing_tokens: 250,
    body_tokens: 8000,
    context_share: expect.closeTo(0.1473, 4),
  });
  expect(await bench.skill("B")).toMatchObject({
    hit_rate: 0,
    body_tokens: 0,
    context_share: expect.closeTo(0.0089, 4),
  });
});

describe("days", () => {
  const tasksByDay = async (zone: string, from: string, to: string, times: string[]) => {
    const bench = workbench(Date.parse("2026-12-01"));
    await bench.setZone(zone);
    await bench.send(...times.map((time) => ({ type: "task.started", time })));
    const days = (await bench.report("trend", { from, to })).items;
    for (const { day, tasks } of days) expect(await bench.tasks({ from: day, to: day })).toHaveLength(tasks);
    return days.map((day) => day.tasks);
  };

  test("the day on which the clocks go forward has 23 hours", async () => {
    const times = [
      "2026-03-08T07:59:59Z",
      "2026-03-08T08:00:00Z",
      "2026-03-09T06:59:59Z",
      "2026-03-09T07:00:00Z",
    ];
    expect(await tasksByDay("America/Los_Angeles", "2026-03-07", "2026-03-09", times)).toEqual([1, 2, 1]);
  });

  test("the day on which they go back has 25", async () => {
    const times = [
      "2026-11-01T06:59:59Z",
      "2026-11-01T07:00:00Z",
      "2026-11-02T07:59:59Z",
      "2026-11-02T08:00:00Z",
    ];
    expect(await tasksByDay("America/Los_Angeles", "2026-10-31", "2026-11-02", times)).toEqual([1, 2, 1]);
  });

  test("a day whose midnight is skipped starts at one", async () => {
    const times = ["2026-09-05T23:59:59-04:00", "2026-09-06T01:00:00-03:00"];
    expect(await tasksByDay("America/Santiago", "2026-09-05", "2026-09-06", times)).toEqual([1, 1]);
  });

  test("evening work stays on its own date", async () => {
    expect(
      await tasksByDay("America/Los_Angeles", "2026-06-01", "2026-06-02", ["2026-06-01T20:08:00-07:00"]),
    ).toEqual([1, 0]);
  });

  test("a task that runs past midnight, and its later rating, belong to the day it started", async () => {
    const bench = workbench();
    await bench.send(
      { ...started, task_id: "t", time: "2026-03-10T23:59:00Z" },
      { ...loaded("a"), task_id: "t", time: "2026-03-11T00:05:00Z" },
      { type: "feedback", rating: "bad", task_id: "t", time: "2026-03-12T09:00:00Z" },
    );
    expect(await bench.report("summary", { from: "2026-03-10", to: "2026-03-10" })).toMatchObject({
      loads: 1,
      feedback: 1,
    });
    expect(await bench.report("summary", { from: "2026-03-11" })).toMatchObject({ tasks: 0, loads: 0 });
  });
});

describe("unknown is not zero", () => {
  test("with no usage, tokens and share are null", async () => {
    const bench = workbench();
    await bench.send(...inTask("1", 0, listed({ name: "a", tokens: 50 }), loaded("a", { tokens: 900 })));
    expect(await bench.skill("a")).toMatchObject({
      listing_tokens: null,
      body_tokens: null,
      context_share: null,
      context_share_floor: null,
      latency_p50_ms: null,
    });
  });

  test("with one size missing, the share is null and the rest gives a floor", async () => {
    const bench = workbench();
    await bench.send(...inTask("1", 0, listed({ name: "a", tokens: 50 }), loaded("a"), ended(2, 1000)));
    expect(await bench.skill("a")).toMatchObject({
      listing_tokens: 100,
      body_tokens: null,
      context_share: null,
      context_share_floor: 0.1,
    });
  });

  test("a skill that was never offered has no hit rate, and a load outside the listing is only a hit", async () => {
    const bench = workbench();
    await bench.send(...inTask("1", 0, listed("a"), loaded("manual", { trigger: "user" })));
    expect(await bench.skill("manual")).toMatchObject({
      hits: 1,
      offered: 0,
      hit_rate: null,
      assumed: false,
    });
  });

  test("a listing alone makes no task, but its skills are known", async () => {
    const bench = workbench();
    await bench.send({ ...listed("a"), session_id: "s" }, listed("b"));
    expect(await bench.report("summary")).toMatchObject({ sessions: 0, tasks: 0 });
    expect((await bench.report("skills")).items).toMatchObject([
      { name: "a", offered: 0, hit_rate: null },
      { name: "b", offered: 0, hit_rate: null },
    ]);
  });
});

test("under a filter, the skills involved are those of its tasks, and a name asked for in vain awaits no scan", async () => {
  const bench = workbench();
  const failed = { type: "skill.failed", skill: "typo", kind: "unknown" };
  await bench.send(
    ...inTask("1", 0, { ...started, agent: "ours" }, listed("idle"), loaded("manual"), failed),
    { ...loaded("theirs"), session_id: "other", agent: "codex", time: at(0) },
  );
  const names = async (query) =>
    (await bench.report("skills", { agent: "ours", sort: "name", ...query })).items.map(({ name }) => name);
  expect(await names({})).toEqual(["idle", "manual", "theirs", "typo"]);
  expect(await names({ involved: true })).toEqual(["idle", "manual", "typo"]);
  expect(await names({ unscanned: true })).toEqual(["idle", "manual"]);
});

test("estimates that exceed a task's input are scaled down to it", async () => {
  const bench = workbench();
  await bench.send(
    ...inTask("1", 0, loaded("a", { tokens: 1000 }), loaded("b", { tokens: 3000 }), ended(1, 2000)),
  );
  expect((await bench.report("context")).items).toMatchObject([
    { skill: "b", body_tokens: 1500, context_share: 0.75 },
    { skill: "a", body_tokens: 500, context_share: 0.25 },
  ]);
});

test("a subagent pays for its own listing, and inherits no body", async () => {
  const bench = workbench();
  const entry = { name: "a", tokens: 10 };
  await bench.send(
    ...inTask("1", 0, listed(entry), loaded("a", { tokens: 100 }), { ...listed(entry), thread_id: "x" }),
    ...inTask(
      "1",
      5,
      loaded("b", { thread_id: "x" }),
      ended(3, 600, { thread_id: "x", outcome: "failure" }),
      ended(2, 400),
    ),
  );
  expect(await bench.skill("a")).toMatchObject({
    offered: 1,
    listing_tokens: 50,
    body_tokens: 200,
    context_share: 0.25,
  });
  expect((await bench.report("pairs")).items).toEqual([]);
  expect(await bench.tasks()).toMatchObject([{ outcome: null, in_context: ["a", "b"] }]);
});

test("a compaction between tasks costs the earlier one nothing, and brings bodies back without loading them", async () => {
  const bench = workbench();
  await bench.send(
    ...inTask("1", 0, loaded("a", { tokens: 1000 }), loaded("b", { tokens: 1000 }), ended(2, 50_000)),
    { type: "context.compacted", session_id: "s", time: at(30), kept: [{ name: "b", tokens: 400 }] },
    ...inTask("2", 60, started, ended(1, 50_000)),
  );
  expect((await bench.tasks()).map((task) => task.in_context)).toEqual([["a", "b"], ["b"]]);
  expect(await bench.skill("a")).toMatchObject({ body_tokens: 2000 });
  expect(await bench.skill("b")).toMatchObject({ body_tokens: 2400, loads: 1 });
});

test("a body that is dropped before any call carries it costs 0, not an unknown amount", async () => {
  const bench = workbench();
  await bench.send(
    ...inTask(
      "1",
      0,
      loaded("a", { tokens: 1000, after_calls: 1 }),
      { type: "context.compacted" },
      ended(3, 10_000),
    ),
  );
  expect(await bench.skill("a")).toMatchObject({ body_tokens: 0, context_share: 0 });
});

test("a skill stays offered in the task that loaded it before the listing changed", async () => {
  const bench = workbench();
  await bench.send(
    { ...listed("a"), session_id: "s", time: at(0) },
    ...inTask("1", 1, started, loaded("a"), listed("b")),
  );
  expect(await bench.skill("a")).toMatchObject({ offered: 1, hit_rate: 1 });
});

test("failures are grouped by cause, with the version in which each first came", async () => {
  const bench = workbench();
  const failed = (message: string) => ({
    type: "skill.failed",
    skill: "a",
    kind: "script",
    path: "run.sh",
    message,
  });
  await bench.send(
    ...inTask(
      "1",
      -86_400,
      loaded("a", { version: "v1" }),
      failed("timed out after 30 s reading /tmp/x1/in.csv"),
    ),
    ...inTask("2", 0, loaded("a", { version: "v2" }), failed("timed out after 45 s reading /home/b/in.csv")),
    ...inTask("3", 60, failed("HTTP 404"), failed("HTTP 500")),
  );
  const { items } = await bench.report("errors", { from: "2026-03-10" });
  expect(items).toHaveLength(3);
  const timeout = items.find((group) => group.message.startsWith("timed out"));
  expect(timeout).toMatchObject({
    failures: 1,
    first_version: "v1",
    versions: ["v2"],
    first_seen: "2026-03-09T12:00:01.000Z",
  });
  expect((await bench.tasks({ cause: timeout.cause })).map((task) => task.task_id)).toEqual(["1", "2"]);
});
