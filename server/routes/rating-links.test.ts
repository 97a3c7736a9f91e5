import { randomUUID } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { ratingLink } from "@/core/api/rating-links";
import { ANSWERS_PER_TASK } from "../rating/record-rating";
import { STYLE } from "../rating/style";
import { startTestServer } from "../testing/test-server";

const WEEK = 7 * 86_400_000;

let now = Date.UTC(2026, 0, 1, 12);
let id: string;
let server: Awaited<ReturnType<typeof startTestServer>>;
beforeAll(async () => {
  server = await startTestServer({ clock: () => now });
});
// Reports cover the last 28 days, so each test sees only its own tasks.
beforeEach(() => {
  now += 10 * WEEK;
  id = randomUUID();
});
afterAll(() => server.close());

const ask = (body, at = server) => at.call("POST", "/api/v1/rating-links", body);
const linkTo = async (body, at = server) => new URL((await ask(body, at)).json.url).pathname;
const submit = (path: string, fields, headers?) =>
  server.call("POST", path, String(new URLSearchParams(fields)), headers);
const feedback = async () => (await server.get("feedback")).items;

test("a link made and used before its task arrives rates that task", async () => {
  const { json } = await ask({ task_id: id, session_id: null });
  expect(Date.parse(ratingLink.parse(json).expires_at)).toBe(now + WEEK);
  expect(json.url.startsWith(`${server.url}/rate/`)).toBe(true);
  expect((await server.get("summary")).tasks).toBe(0);

  const thanks = await submit(new URL(json.url).pathname, { rating: "bad", comment: " Two\r\nlines 周报 " });
  expect([thanks.status, thanks.text.includes("Thank you")]).toEqual([200, true]);
  await server.post({ type: "task.started", session_id: "s", task_id: id, prompt: "Hi", time: now - 5_000 });
  expect(await server.get("summary")).toMatchObject({ sessions: 1, tasks: 1, feedback: 1 });
  expect(await feedback()).toMatchObject([
    { session_id: "s", rating: "bad", by: "person", comment: "Two\nlines 周报", prompt: "Hi" },
  ]);
});

test("a session tells apart two tasks with one id, however odd and long the ids", async () => {
  const task_id = "周/?#\u0001".repeat(51);
  await server.post(["a", "b"].map((session_id) => ({ type: "task.started", session_id, task_id })));
  await submit(await linkTo({ task_id, session_id: "a" }), { rating: "good" });
  await submit(await linkTo({ task_id, session_id: "b" }), { rating: "bad" });
  const { items } = await server.get("tasks");
  expect(items.map((task) => [task.session_id, task.rating]).sort()).toEqual([
    ["a", "good"],
    ["b", "bad"],
  ]);
});

test.each([{}, { task_id: "" }, { task_id: "x".repeat(257) }, { task_id: "t", session_id: {} }])(
  "no link is made for bad ids (%#)",
  async (body) => {
    const { status, json } = await ask(body);
    expect([status, json.error.message]).toEqual([400, expect.stringMatching(/task_id|session_id/)]);
  },
);

test("opening a link rates nothing, and shows the same page for any task", async () => {
  await server.post({ type: "task.started", task_id: "real", prompt: "Private" });
  const path = await linkTo({ task_id: "real" });
  const page = await server.call("GET", `${path}?rating=good`);
  expect((await server.call("HEAD", path)).status).toBe(200);
  expect(await feedback()).toEqual([]);
  expect(page.headers).toMatchObject({
    "content-type": "text/html; charset=utf-8",
    "content-security-policy": expect.stringMatching(/^default-src 'none'; style-src 'sha256-/),
    "cache-control": "no-store",
  });

  await submit(path, { rating: "bad", comment: "Private too" });
  expect((await server.call("GET", path)).text).toBe(page.text);
  expect((await server.call("GET", await linkTo({ task_id: "unknown" }))).text).toBe(page.text);
});

test("a repeat counts once, even at the same moment or by a second link, and a revision stands", async () => {
  const first = await linkTo({ task_id: id });
  const same = { rating: "good", comment: "password: hunter2hunter2" };
  await Promise.all([1, 2, 3, 4].map(() => submit(first, same)));
  now += 1;
  const second = await linkTo({ task_id: id });
  await submit(second, same);
  expect(await feedback()).toMatchObject([{ comment: "password: [masked]" }]);

  await submit(second, { rating: "bad" });
  await submit(second, { rating: "bad", comment: " " });
  expect((await server.get(`tasks/${id}`)).rating).toBe("bad");
  await submit(first, same);
  expect((await server.get(`tasks/${id}`)).rating).toBe("good");
  expect(await feedback()).toHaveLength(3);
});

test("a link cannot flood the queue", async () => {
  const path = await linkTo({ task_id: id });
  const statuses = [];
  for (let count = 0; count <= ANSWERS_PER_TASK; count++) {
    statuses.push((await submit(path, { rating: "bad", comment: `No. ${count}` })).status);
  }
  expect(statuses).toEqual([...Array(ANSWERS_PER_TASK).fill(200), 429]);
  expect(await feedback()).toHaveLength(ANSWERS_PER_TASK);
});

test("a form sets the rating and the comment, and nothing else", async () => {
  const extra = { task_id: "other", by: "judge", user: "x", type: "skill.loaded", expected_skills: "a" };
  await submit(await linkTo({ task_id: id }), { rating: "good", ...extra });
  expect(await feedback()).toMatchObject([{ task_id: id, by: "person", user: null, expected_skills: [] }]);
});

test("a bad form gets the form again, with what was typed as text", async () => {
  const path = await linkTo({ task_id: id });
  const unrated = await submit(path, { rating: "fine", comment: "</textarea><b>kept" });
  expect(unrated.status).toBe(400);
  expect(unrated.text).toContain("&#60;/textarea&#62;&#60;b&#62;kept</textarea>");
  const huge = await submit(path, { rating: "bad", comment: "x".repeat(1_100_000) });
  expect([huge.status, huge.text.includes("too long")]).toEqual([413, true]);
  expect((await submit(path, { rating: "bad" }, { origin: "https://example.com" })).status).toBe(403);
  expect(await feedback()).toEqual([]);
});

test("a link works until its expiry, and then says so", async () => {
  const path = await linkTo({ task_id: id });
  now += WEEK - 1;
  expect((await server.call("GET", path)).status).toBe(200);
  now += 1;
  for (const { status, text } of [await server.call("GET", path), await submit(path, { rating: "bad" })]) {
    expect([status, text.includes("has expired"), text.includes("<form")]).toEqual([410, true, false]);
  }
  expect(await feedback()).toEqual([]);
});

test("a link that was changed, cut short or made by another server gets a page that says so", async () => {
  async function expectRefused(path: string) {
    for (const { status, text } of [await server.call("GET", path), await submit(path, { rating: "bad" })]) {
      expect([path, status, text.includes("link doesn’t work")]).toEqual([path, 404, true]);
    }
  }
  const path = await linkTo({ task_id: id });
  const other = await startTestServer({ clock: () => now });
  expect((await other.call("GET", path)).status).toBe(404);
  const foreign = await linkTo({ task_id: id }, other).finally(other.close);
  const swapped = `${(await linkTo({ task_id: "u" })).split(".")[0]}.${path.split(".")[1]}`;
  for (const bad of [foreign, swapped, `${path}).`, `${path}%20more`]) await expectRefused(bad);
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: "/rate/".length + 1, max: path.length - 1 }), async (at) => {
      await expectRefused(path.slice(0, at) + (path[at] === "a" ? "b" : "a") + path.slice(at + 1));
      await expectRefused(path.slice(0, at));
    }),
    { seed: 3, numRuns: 40 },
  );
  expect(await feedback()).toEqual([]);
});

test("a link outlives a restart", async () => {
  const dataDir = mkdtempSync(join(tmpdir(), "skillwatch-links-"));
  const before = await startTestServer({ dataDir });
  const path = await linkTo({ task_id: "t" }, before).finally(before.close);
  const after = await startTestServer({ dataDir });
  const { status } = await after.call("GET", path).finally(after.close);
  rmSync(dataDir, { recursive: true });
  expect(status).toBe(200);
});

test("the page's colours are the dashboard's", () => {
  const dashboard = readFileSync(new URL("../../app/globals.css", import.meta.url), "utf8");
  const colours = STYLE.match(/--[\w-]+: #\w+;/g);
  expect(colours.length).toBeGreaterThan(20);
  expect(colours.filter((colour) => !dashboard.includes(colour))).toEqual([]);
});
