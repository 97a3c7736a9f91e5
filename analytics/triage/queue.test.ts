import { expect, test } from "vitest";
import { assignItems } from "@/review/triage/assign";
import { by, queueOf, task } from "@/review/triage/testing/queue";
import { at, NOW, workbench } from "../testing/workbench";

const prompt = "Fill in the lease form";
const listed = ["forms", "sql"];

/** A task, and half a minute after its end one in which `forms` is typed. */
const thenTyped = (id: string, first = {}, second = {}) => [
  ...task(id, { session: id, prompt, listed, ...first }),
  ...task(`${id}-next`, { session: id, start: 50, prompt: "/forms", typed: "forms", ...second }),
];
const interrupted = (id: string, more = {}) => task(id, { loads: ["sql"], outcome: "interrupted", ...more });

test("suspects are the two patterns and nothing near them, and never count as feedback", async () => {
  const queue = await queueOf(
    thenTyped("miss"),
    thenTyped("unlisted-session", { listed: undefined }),
    thenTyped("long-task", { lasts: 3_000 }, { start: 3_030 }),
    thenTyped("had-it", { loads: ["forms"] }),
    thenTyped("not-offered", { listed: ["sql"] }),
    thenTyped("much-later", {}, { start: 400 }),
    thenTyped("own-choice", { typed: "sql" }),
    thenTyped("bot", { more: { automated: true } }),
    thenTyped("reported", { feedback: {} }),
    interrupted("stopped"),
    interrupted("stopped-late", { lasts: 300 }),
    interrupted("stopped-bare", { loads: [] }),
    interrupted("stopped-typed", { loads: [], typed: "sql" }),
    interrupted("failed", { outcome: "failure" }),
  );
  const suspects = await queue.items({ kind: "suspect" });
  expect(suspects.map((it) => `${it.task_id} ${it.suspicion} ${it.suspected_skill}`).sort()).toEqual([
    "long-task typed_after forms",
    "miss typed_after forms",
    "stopped interrupted sql",
    "unlisted-session typed_after forms",
  ]);
  expect(await queue.report("feedback")).toMatchObject({
    total: 1,
    statuses: { open: 1 },
    open_outside_period: 0,
  });
  expect(await queue.report("triage")).toMatchObject({ total: 1 });
  expect(await queue.report("triage", { kind: "all" })).toMatchObject({ kinds: { reported: 1, suspect: 4 } });
  expect(await queue.report("triageHealth")).toMatchObject({ rated: 1, open: 1 });
  expect(suspects.find((it) => it.task_id === "miss").next_prompt).toBe("/forms");
  expect((await queue.item("reported")).clues.lacking).toEqual(["forms"]);
});

test("a suspect's case takes the earlier prompt, and its decision survives a rebuild and a later rating", async () => {
  const queue = await queueOf(thenTyped("miss"));
  const [{ id }] = await queue.items({ kind: "suspect" });
  await queue.label(id, "missed");
  expect(await queue.caseOf(id)).toMatchObject({ prompt, expected_skills: ["forms"], task_id: "miss" });
  await queue.rebuild();
  await queue.send({ type: "feedback", task_id: "miss", rating: "good" });
  expect(await queue.items({ kind: "suspect" })).toMatchObject([{ id, label: "missed", rating: null }]);
  await expect(queue.label("suspect-e30", "good")).rejects.toMatchObject({ status: 404 });
});

test("a skill that only people can start is no miss, even with no listing to say so", async () => {
  const queue = await queueOf(thenTyped("miss", { listed: undefined }));
  const facts = { aliases: [], flags: { manual_only: true }, scope: "project", tokens: {} };
  await queue.store.write(({ catalog }) => {
    catalog.saveCopy({
      library: "team",
      path: "forms",
      name: "forms",
      firstSeen: 0,
      lastSeen: 0,
      facts,
      details: {},
    });
    catalog.changed();
  });
  expect(await queue.items({ kind: "suspect" })).toEqual([]);
});

test("near-duplicates follow each other, across pages, and keep their place as they are decided", async () => {
  const rated = (id: string, start: number, text: string, more = {}) =>
    task(id, { start, prompt: text, feedback: {}, ...more });
  const queue = await queueOf(
    rated("lease-1", 70, "Fill in the lease form for flat 12"),
    rated("other", 60, "Rotate the keys", { loads: ["sql"], feedback: { comment: "Went in circles" } }),
    rated("lease-good", 50, "Fill in the lease form for flat 12", { feedback: { rating: "good" } }),
    rated("lease-loaded", 40, "Fill in the lease form for flat 12", { loads: ["forms"] }),
    rated("lease-2", 30, "please fill the lease forms for flat 7"),
    rated("same-complaint", 20, "Tidy the query", {
      loads: ["sql"],
      feedback: { comment: "went in circles!" },
    }),
    rated("yes-1", 10, "yes, do that"),
    rated("yes-2", 0, "yes, do that"),
  );
  const items = [];
  for (let cursor: string | undefined; cursor !== null; ) {
    const page = await queue.report("triage", { group: true, limit: 3, cursor });
    items.push(...page.items);
    cursor = page.next_cursor;
  }
  const groups = [...new Set(items.map(({ group }) => group))];
  expect(items.map(({ id, group }) => `${groups.indexOf(group)} ${id}`)).toEqual([
    ...["0 lease-1", "0 lease-2", "1 other", "1 same-complaint"],
    ...["2 lease-good", "3 lease-loaded", "4 yes-1", "5 yes-2"],
  ]);
  await queue.label("lease-1", "not_skills");
  expect((await queue.items({ group: true, status: "open" }))[0].position).toBe(items[1].position);
});

test("search, skill and assignee narrow the queue", async () => {
  const queue = await queueOf(
    task("a", { prompt: "ÜBERSETZE das Menü", feedback: { comment: "100% wrong" } }),
    task("b", { prompt, loads: ["sql"], feedback: { expected_skills: ["forms"] } }),
  );
  await assignItems(queue.store, { items: [{ id: "a", revision: "0" }], assignee: "Docs team" }, by("local"));
  const found = async (query) => (await queue.items(query)).map(({ id }) => id).join();
  const queries = [
    { q: "übersetze %" },
    { q: '"lease form" sql' },
    { q: "lease menü" },
    { skill: "forms" },
    { assignee: "docs team" },
    { unassigned: true },
  ];
  expect(await Promise.all(queries.map(found))).toEqual(["a", "b", "", "b", "a", "b"]);
  expect(await queue.report("feedback")).toMatchObject({ statuses: { open: 2 }, open_outside_period: 0 });
});

test("the response rate is people's rated tasks over people's tasks, and the age ignores the period", async () => {
  const longAgo = -60 * 86_400;
  const queue = await queueOf(
    task("twice", { feedback: {} }),
    task("judged", { feedback: { by: "judge" } }),
    task("bot", { feedback: {}, more: { automated: true } }),
    task("quiet-1"),
    task("quiet-2"),
    task("old", { start: longAgo, feedback: {} }),
    task("older", { start: longAgo * 2, feedback: {} }),
  );
  await queue.send({ type: "feedback", task_id: "twice", rating: "good" });
  await queue.label("older", "not_skills");
  expect(await queue.report("triageHealth")).toMatchObject({
    ...{ tasks: 4, rated: 1, response_rate: 0.25, open: 5 },
    oldest_open_ms: NOW - at(longAgo + 21),
    median_open_ms: NOW - at(21),
  });
});

test("the median age of an even queue lies between its two middle items", async () => {
  const queue = await queueOf(task("a", { feedback: {} }), task("b", { start: -100, feedback: {} }));
  expect((await queue.report("triageHealth")).median_open_ms).toBe(NOW - at(21 - 50));
});

test("the backlog gathers requests by their name, or else by their words", async () => {
  const asks = [
    ["Translate the checkout strings into French", "Translate UI"],
    ["We need this in Dutch", "translate-ui"],
    ["Translate the billing strings into French", undefined],
    ["Draw a diagram of the payout flow", undefined],
  ];
  const queue = await queueOf(
    ...asks.map(([text], n) =>
      task(`t${n}`, { prompt: text, start: n, feedback: {}, more: { user: `u${n % 2}` } }),
    ),
  );
  for (const [n, [, wanted]] of asks.entries()) await queue.label(`t${n}`, "no_skill", { wanted });
  expect((await queue.report("backlog")).items).toMatchObject([
    { name: "Translate UI", requests: 3, people: 2, task_ids: ["t2", "t1", "t0"] },
    { name: null, requests: 1, examples: ["Draw a diagram of the payout flow"] },
  ]);
});

test("pages of the queue miss and repeat nothing where items share their time", async () => {
  const bench = workbench();
  await bench.send(
    ...Array.from({ length: 11 }, (_, index) => {
      const place = { task_id: `t${index}`, time: NOW - 1000 * (1 + (index >> 2)) };
      return [
        { type: "task.started", ...place },
        { type: "feedback", rating: "bad", ...place },
      ];
    }).flat(),
  );
  const paged = [];
  let cursor: string | undefined;
  do {
    const page = await bench.report("triage", { limit: 3, cursor });
    paged.push(...page.items);
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
  expect(paged).toHaveLength(11);
  expect(paged).toEqual((await bench.report("triage")).items);
});

test("a comment names a plugin's skill without the plugin", async () => {
  const offered = ["docs:pdf-forms", "docs:review", "sql-style", "db:sql-style"];
  const rated = (id: string, comment: string) => task(id, { prompt, listed: offered, feedback: { comment } });
  const queue = await queueOf(
    rated("bare", "Use pdf-forms, then review it"),
    rated("own", "It needed sql-style"),
  );
  expect((await queue.item("bare")).clues.lacking).toEqual(["docs:pdf-forms"]);
  expect((await queue.item("own")).clues.lacking).toEqual(["sql-style"]);
});
