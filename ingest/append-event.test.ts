import { expect, test } from "vitest";
import { at, workbench } from "@/analytics/testing/workbench";

test("a sessionless copy fills in the copies of every session, in each of the six orders", async () => {
  const load = { type: "skill.loaded", id: "x", skill: "a" };
  const [bare, first, fork] = [
    { ...load, task_id: "t", time: at(0), latency_ms: 5 },
    { ...load, session_id: "first", time: at(7) },
    { ...load, session_id: "second", time: at(3) },
  ];
  const rotations = [
    [bare, first, fork],
    [first, fork, bare],
    [fork, bare, first],
  ];
  for (const order of [...rotations, ...rotations.map((events) => events.toReversed())]) {
    const bench = workbench();
    for (const event of order) await bench.send(event);
    expect(await bench.tasks()).toMatchObject([
      {
        session_id: "first",
        task_id: "t",
        started_at: "2026-03-10T12:00:00.000Z",
        loads: [{ latency_ms: 5 }],
      },
    ]);
  }
});

test("what a hook saw at the time outranks a later import of the same event", async () => {
  const bench = workbench();
  const load = { type: "skill.loaded", id: "x", skill: "a", task_id: "t" };
  await bench.send(
    { ...load, source: "transcript/hook", version: "exact" },
    { ...load, source: "transcript", version: "recovered" },
  );
  expect(await bench.tasks()).toMatchObject([{ loads: [{ version: "exact" }] }]);
});
