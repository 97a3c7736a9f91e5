import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { LIMITS } from "@/core/limits";
import { createClient } from ".";
import { backoffMs, retryAfterMs } from "./answer";
import { BATCH_LIMITS } from "./event-queue";
import { setUp } from "./testing/set-up";

afterEach(() => vi.unstubAllEnvs());

/** One task.started, and the rest loads. */
function record(client, events: number) {
  const task = client.task();
  for (let count = 1; count < events; count++) task.loaded("a");
  return task;
}

const reasons = (problems) => problems.map(({ reason, dropped }) => [reason, dropped]);

test("events go by themselves, in batches within the server's limits", async () => {
  const { client, gateway, server } = await setUp({ flushIntervalMs: 20, prompts: true });
  record(client, 1_100);
  for (let count = 0; count < 12; count++) client.task({ prompt: "€ ".repeat(30_000) });
  await expect
    .poll(() => client.stats(), { timeout: 60_000 })
    .toEqual({ sent: 1_112, queued: 0, dropped: 0 });

  expect(await server.get("summary")).toMatchObject({ tasks: 13, loads: 1_099 });
  expect(gateway.requests.length).toBeLessThan(8);
  for (const { body } of gateway.requests) {
    expect(JSON.parse(body).length).toBeLessThanOrEqual(
      Math.min(BATCH_LIMITS.events, LIMITS.eventsPerRequest),
    );
    expect(Buffer.byteLength(body)).toBeLessThanOrEqual(Math.min(BATCH_LIMITS.bytes, LIMITS.bodyBytes));
  }
});

test("the address and the key come from the environment", async () => {
  const { gateway } = await setUp();
  vi.stubEnv("SKILLWATCH_URL", `${gateway.url}/`).stubEnv("SKILLWATCH_KEY", "made-up-key\n");
  const client = createClient();
  record(client, 1);
  expect(await client.close(60_000)).toEqual({ sent: 1, queued: 0, dropped: 0 });
  expect(gateway.requests).toMatchObject([
    { path: "/api/v1/events", headers: { authorization: "Bearer made-up-key" } },
  ]);
});

test("a lost reply and a busy server are retried, after Retry-After, and count once", async () => {
  const faults = ["lose", [503, { "retry-after": "1" }]];
  const { client, gateway, read, problems } = await setUp({}, (_, index) => faults[index]);
  record(client, 4);
  const flushing = setInterval(() => client.flush(0), 20);
  expect(await read("summary")).toMatchObject({ tasks: 1, loads: 3 });
  clearInterval(flushing);

  expect(gateway.requests[2].at - gateway.requests[1].at).toBeGreaterThan(950);
  expect(client.stats()).toMatchObject({ sent: 4, dropped: 0 });
  expect(reasons(problems)).toEqual([
    ["unavailable", 0],
    ["unavailable", 0],
  ]);
});

test("pauses double up to a limit, and Retry-After is read in both its forms", () => {
  for (const [failures, longest] of [
    [1, 250],
    [4, 2_000],
    [5_000, 30_000],
  ]) {
    expect(backoffMs(failures)).toBeGreaterThanOrEqual(longest / 2);
    expect(backoffMs(failures)).toBeLessThanOrEqual(longest);
  }
  const inAMinute = new Date(Date.now() + 60_000).toUTCString();
  const waits = ["2", inAMinute, "999999", "-1", "soon", undefined].map((retryAfter) =>
    retryAfterMs({ retryAfter }),
  );
  expect(waits).toEqual([2_000, expect.closeTo(60_000, -4), 300_000, 0, 0, 0]);
});

test("a proxy's smaller limit splits batches, and costs only the event that is over it", async () => {
  const limit = ({ body }) => (body.length > 2_000 ? [413] : undefined);
  const { client, read, problems } = await setUp({ prompts: true }, limit);
  record(client, 20);
  client.task({ prompt: "long ".repeat(1_000) });
  record(client, 20);
  expect(await read("summary")).toMatchObject({ tasks: 2, loads: 38 });
  expect(reasons(problems)).toEqual([["refused", 1]]);
});

test("a rejected event is reported in the server's words, and spares the others", async () => {
  const { client, read, problems } = await setUp();
  const task = record(client, 2);
  task.loaded("a", { trigger: "magic" });
  await client.flush(60_000);
  task.loaded("");
  expect((await read("summary")).loads).toBe(1);
  expect(client.stats()).toMatchObject({ sent: 2, dropped: 2 });
  expect(problems).toMatchObject([
    { reason: "rejected", message: expect.stringContaining('"trigger"') },
    { reason: "rejected", message: expect.stringContaining('"skill"') },
  ]);
});

test.each([
  [[401, {}, '{"error":{"message":"The key is revoked."}}'], "401: The key is revoked."],
  [[200, {}, "<html>Welcome</html>"], "200, and not as Skillwatch does"],
  [[200, {}, "null"], "200, and not as Skillwatch does"],
  [[302, { location: "/sign-in" }], "302, and not as Skillwatch does"],
])("the answer %j is a counted loss, not a success", async (answer, message) => {
  const { client, gateway, problems } = await setUp({}, () => answer);
  const task = record(client, 3);
  expect(await client.flush(60_000)).toMatchObject({ sent: 0, queued: 0, dropped: 3 });
  expect(await task.ratingLink()).toBeUndefined();
  expect(gateway.requests).toHaveLength(2);
  expect(problems[0]).toEqual({ reason: "refused", dropped: 3, message: expect.stringContaining(message) });
});

test("a batch on which the server always fails does not hold up the next", async () => {
  const { client, read } = await setUp({}, ({ body }) => (body.includes("poison") ? [500] : undefined));
  client.task({ id: "poison" });
  const flushing = setInterval(() => client.flush(0), 20);
  await client.flush(60_000);
  clearInterval(flushing);
  record(client, 2);
  expect((await read("summary")).loads).toBe(1);
  expect(client.stats()).toMatchObject({ sent: 2, dropped: 1 });
});

test.each([
  ["count", { maxQueueEvents: 10 }],
  ["bytes", { maxQueueBytes: 1_900 }],
])("during an outage the queue is bounded by %s, and what it held arrives later", async (_, limit) => {
  let isDown = true;
  const { client, read, problems, gateway } = await setUp(limit, () => (isDown ? [502] : undefined));
  record(client, 50);
  const { queued, dropped } = await client.flush(100);
  expect(queued).toBeGreaterThan(8);
  expect(queued).toBeLessThan(13);
  expect(queued + dropped).toBe(50);
  expect(problems.filter(({ reason }) => reason === "queue_full")).toHaveLength(dropped);

  isDown = false;
  expect((await read("summary")).loads).toBe(queued - 1);
  expect(gateway.requests.at(-1).body.length).toBeLessThanOrEqual((limit.maxQueueBytes ?? 1e6) + 1);
  record(client, 2);
  expect(await client.flush(60_000)).toMatchObject({ sent: queued + 2, dropped });
});

test("flush and close give up on a silent server, and account for every event", async () => {
  const { client } = await setUp({}, () => "silent");
  const task = record(client, 3);
  expect(await client.flush(50)).toEqual({ sent: 0, queued: 3, dropped: 0 });
  expect(await client.close(50)).toMatchObject({ queued: 0, dropped: 3 });
  task.end();
  expect(client.stats()).toMatchObject({ queued: 0, dropped: 4, lastProblem: { reason: "closed" } });
});

test("a rating link is asked for again while the server is busy", async () => {
  const { client } = await setUp({}, (_, index) => (index === 0 ? [503] : undefined));
  expect((await client.ratingLink({ taskId: "t" })).url).toContain("/rate/");
});

test.each([
  { url: "not a url" },
  { url: "localhost:4747" },
  { url: "ftp://127.0.0.1" },
  { url: "http://user:hunter2@127.0.0.1" },
  { url: Object.create(null) },
  { key: "hunter2\r\nx: y" },
])("with %j, events are counted as dropped and the host goes on", async (options) => {
  const { client, problems, gateway } = await setUp(options);
  const task = client.task();
  expect(task.load("a", () => 5)).toBe(5);
  expect(await task.ratingLink()).toBeUndefined();
  expect(await client.flush()).toMatchObject({ sent: 0, queued: 0, dropped: 2 });
  expect(problems[0].message).toMatch(/SKILLWATCH_(URL|KEY)/);
  expect(JSON.stringify(problems)).not.toContain("hunter2");
  expect(gateway.requests).toEqual([]);
});

test("a field of the wrong type is left out and reported, and its event still counts", async () => {
  const user = { password: "MARKER" };
  user.self = user;
  const { client, read, problems, gateway } = await setUp();
  const task = client.task({ user });
  task.listed([{ name: "a", description: "MARKER", user }]);
  task.loaded("a", { tokens: 5n, latencyMs: Number.NaN });
  expect((await read("skills")).items).toContainEqual(
    expect.objectContaining({ name: "a", offered: 1, loads: 1 }),
  );
  expect(problems.map(({ message }) => /"(\w+)"/.exec(message)[1])).toEqual(["user", "tokens", "latency_ms"]);
  expect(JSON.stringify(gateway.requests)).not.toContain("MARKER");
});

test("a callback that throws, rejects or records into a full queue harms nothing", async () => {
  const fail = () => {
    throw new Error("from the callback");
  };
  for (const misbehave of [fail, async () => fail(), (client) => client.task()]) {
    const onProblem = vi.fn(() => misbehave(client));
    const { client, read } = await setUp({ maxQueueEvents: 2, onProblem });
    const task = client.task();
    expect(task.load("a", () => 1, { tokens: fail })).toBe(1);
    expect(task.load("a", () => 2, { version: async () => fail() })).toBe(2);
    expect((await read("summary")).loads).toBe(1);
    expect(onProblem).toHaveBeenCalledWith(expect.objectContaining({ reason: "queue_full" }));
  }
});

// Vitest fails the run on an unhandled rejection.
test("no method throws or rejects, whatever it is given", async () => {
  const { gateway } = await setUp();
  vi.stubEnv("SKILLWATCH_URL", gateway.url);
  const circular = [];
  circular.push(circular, { name: circular });
  const { proxy: revoked, revoke } = Proxy.revocable([], {});
  revoke();
  const touchy = new Proxy([], {
    get() {
      throw new Error("touched");
    },
  });
  const ODD = [
    circular,
    revoked,
    touchy,
    Symbol("odd"),
    5n,
    Number.NaN,
    -1,
    null,
    undefined,
    Object.create(null),
  ];
  // By index, since fast-check looks into the values that it hands out.
  const odd = fc.nat(ODD.length - 1).map((index) => () => ODD[index]);
  const value = fc.oneof(
    odd,
    fc.anything({ maxDepth: 1 }).map((each) => () => each),
  );
  const argument = fc.oneof(
    value,
    value.map((make) => () => new Proxy({}, { get: (_, name) => (name === "url" ? undefined : make()) })),
  );

  await fc.assert(
    fc.asyncProperty(fc.tuple(argument, argument, argument, argument), async (makers) => {
      const args = makers.map((make) => make());
      const client = createClient(args[3]);
      const session = client.session(args[2]);
      const task = session.task(args[1]);
      for (const target of [task.subagent(args[0]), task, session, client]) {
        for (const [name, method] of Object.entries(target)) {
          if (typeof method !== "function" || ["flush", "close"].includes(name)) continue;
          const result = method(...args);
          if (name === "ratingLink") await result;
        }
      }
      await client.flush(60_000);
      expect((await client.close(args[0])).queued).toBe(0);
    }),
    { seed: 3, numRuns: 120 },
  );
});
