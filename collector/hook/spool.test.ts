import { statSync, truncateSync } from "node:fs";
import { expect, test } from "vitest";
import { sendSpool } from "./send-spool";
import { segmentsOf, spool, spoolEvents } from "./spool";
import { lossOf, noted } from "./status";
import { openStation, spooled } from "./testing/station";

const load = (id: number) => ({ type: "skill.loaded", id, skill: "forms" }) as const;
const loads = (count: number) => Array.from({ length: count }, (_, id) => load(id));

test.each([
  { bytes: 300, files: 100 },
  { bytes: 1e6, files: 4 },
])("a spool of %o gives up its oldest events, counts them, and keeps ratings", async (limits) => {
  const { profile } = await openStation();
  spool(profile, "ratings", [{ type: "feedback", rating: "bad" }], limits);
  for (let id = 0; id < 20; id += 2) {
    await new Promise((resolve) => setTimeout(resolve, 2));
    spool(profile, "events", [load(id), load(id + 1)], limits);
  }
  const kept = spooled(profile, "events").map(({ id }) => id);
  const sizes = segmentsOf(profile).map(({ path }) => statSync(path).size);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(limits.bytes);
  expect(sizes.length).toBeLessThanOrEqual(limits.files);
  expect(kept.slice(-2)).toEqual([18, 19]);
  expect(lossOf(profile, "dropped").events).toBe(20 - kept.length);
  expect(spooled(profile, "ratings")).toHaveLength(1);
});

test("events wait while the server is down, refuses the key or fails, and then go once", async () => {
  const { profile, sink } = await openStation({ key: "sw-key" });
  spoolEvents(profile, loads(25_000));
  for (const status of [0, 401, 404, 500]) {
    sink.status = status;
    await sendSpool(profile);
    expect(spooled(profile, "events")).toHaveLength(25_000);
    expect(noted(profile, "last-send")).toBeUndefined();
  }
  expect(noted(profile, "last-send-error").message).toContain("500");
  sink.status = 200;
  await Promise.all([sendSpool(profile), sendSpool(profile)]);
  expect(sink.events).toHaveLength(25_000);
  expect(new Set(sink.keys)).toEqual(new Set(["Bearer sw-key"]));
  expect(segmentsOf(profile)).toEqual([]);
});

test("a file that was cut short, and an event that is rejected, are counted and hold nothing up", async () => {
  const { profile, sink } = await openStation();
  spoolEvents(profile, loads(3));
  const [{ path, bytes }] = segmentsOf(profile);
  truncateSync(path, bytes - 10);
  Object.assign(sink, { status: 200, rejected: [{ index: 0, message: "time is in the future" }] });
  await sendSpool(profile);
  expect(sink.events).toEqual(loads(2));
  expect([lossOf(profile, "dropped").events, lossOf(profile, "rejected").events]).toEqual([1, 1]);
  expect(segmentsOf(profile)).toEqual([]);
});

test("a prompt is spooled only with a rating or by choice, and then masked", async () => {
  const started = { type: "task.started", prompt: "Use password=hunter2x now" } as const;
  const masked = { ...started, prompt: "Use password=[masked] now" };
  const [quiet, open] = [(await openStation()).profile, (await openStation({ prompts: true })).profile];
  spoolEvents(quiet, [started]);
  spoolEvents(quiet, [started], "ratings");
  spoolEvents(open, [started]);
  expect(spooled(quiet, "events")).toEqual([{ type: "task.started" }]);
  expect([...spooled(quiet, "ratings"), ...spooled(open, "events")]).toEqual([masked, masked]);
});
