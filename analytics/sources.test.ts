import { expect, test } from "vitest";
import { createRejectionLog } from "@/ingest/rejection-log";
import { validateEvents } from "@/ingest/validate-events";
import { at, NOW, workbench } from "./testing/workbench";

test("each channel shows its own tasks and loads, and how much is known about them", async () => {
  const bench = workbench();
  const task = { session_id: "s", task_id: "1", agent: "claude-code", user: "u" };
  await bench.send(
    { type: "skills.listed", ...task, time: at(0), source: "transcript", skills: ["a", "b"] },
    { type: "skill.loaded", ...task, time: at(1), source: "transcript", skill: "a", tokens: 5 },
    { type: "skill.loaded", ...task, time: at(2), source: "transcript", skill: "b" },
    { type: "skill.loaded", ...task, time: at(1), source: "otlp/logs", skill: "a", latency_ms: 4 },
    { type: "task.ended", ...task, time: at(9), source: "otlp/traces" },
    { type: "task.started", ...task, task_id: "2", time: at(60), source: "otlp/logs" },
  );
  expect((await bench.report("sources")).items).toMatchObject([
    { source: "otlp", sessions: 1, people: 1, tasks: 2, loads: 1, last_seen: "2026-03-10T12:01:00.000Z" },
    {
      source: "transcript",
      tasks: 1,
      loads: 2,
      last_seen: "2026-03-10T12:00:09.000Z",
      coverage: { listing: 1, usage: 0, latency: 1, size: 1 },
    },
  ]);
});

test.each([
  ["a weekend", 3, 4, false],
  ["a weekend and two working days", 5, 4, true],
  ["a week, after one week of use", 8, 1, false],
  ["two months", 60, 4, false],
])("a source on weekdays that is silent for %s", async (_, daysSince, weeks, quiet) => {
  const bench = workbench();
  const ages = Array.from({ length: weeks * 7 }, (_day, age) => age).filter((age) => age % 7 < 5);
  await bench.send(
    ...ages.map((age) => ({ type: "task.started", time: NOW - (age + daysSince) * 86_400_000 })),
  );
  expect((await bench.report("sources")).items).toMatchObject([{ agent: null, source: "api", quiet }]);
});

test("rejections are counted by sender and reason, also those that the store could not take at first", async () => {
  const bench = workbench();
  const log = createRejectionLog(bench.store, () => NOW);
  const bad = { type: "skill.loaded", agent: "mine", skill: "a", trigger: "auto" };
  await bench.send({ ...bad, trigger: "user" });
  bench.db.$client.pragma("query_only = true");
  await log.record(...validateEvents([bad, bad], NOW).faults);
  bench.db.$client.pragma("query_only = false");
  await log.record(...validateEvents([bad], NOW).faults);
  expect((await bench.report("rejections")).items).toMatchObject([
    { agent: "mine", source: "api", reason: "invalid_trigger", count: 3 },
  ]);
  expect((await bench.report("sources")).items).toMatchObject([{ agent: "mine", rejected: 3 }]);
});
