import { expect, test } from "vitest";
import { NOW, workbench } from "../testing/workbench";
import { getBundledSkills } from "./bundled-skills";
import { scanTexts } from "./testing/scan-texts";
import { dateOf, daysAgo, loads, sessions, verdictsOf } from "./testing/traffic";

async function verdicts(events: object[], filter = {}) {
  const bench = workbench();
  await bench.send(...events);
  return verdictsOf(bench, filter);
}

test("each quiet skill gets its reason, and only one with no other explanation is retired", async () => {
  const listing = (age: number) => [
    ...["dead", "broken", "seasonal", "nightly", "elsewhere", "files-only"],
    { name: "bare", shown: "name_only" },
    ...(age < 5 ? ["fresh"] : []),
    ...(age === 0 ? [{ name: "just-arrived", shown: "name_only" }] : []),
    ...(age % 15 === 0 ? ["rare"] : []),
  ];
  const found = await verdicts(
    [
      ...sessions(100, 20, listing),
      { type: "skill.failed", skill: "broken", kind: "load", project: "site" },
      { type: "skill.failed", skill: "invented", kind: "unknown", project: "shop" },
      { type: "skill.loaded", skill: "seasonal", time: daysAgo(80) },
      { type: "skill.loaded", skill: "nightly", automated: true, project: "shop" },
      { type: "skill.loaded", skill: "elsewhere", project: "site" },
      { type: "skill.used", skill: "files-only", path: "run.sh" },
      { type: "skills.listed", skills: ["uninstalled"], project: "old", time: daysAgo(30) },
    ],
    { project: "shop" },
  );
  expect(found).toMatchObject({
    dead: "retire/unused",
    broken: "fix/broken",
    bare: "fix/hidden",
    invented: "fix/missing",
    fresh: "wait/new",
    "just-arrived": "wait/new",
    rare: "wait/little_exposure",
    seasonal: "keep/used_before",
    nightly: "keep/automation_only",
    elsewhere: "keep/used_elsewhere",
    "files-only": "keep/used",
    uninstalled: "keep/not_offered",
  });
});

test.each([
  [
    60,
    14,
    "retire/unused",
    "Offered in 60 sessions to 7 people over 14 days and never loaded; its true rate is under 4.9% of sessions.",
  ],
  [59, 14, "wait/little_exposure", "needs 1 more session."],
  [60, 13, "wait/new", "needs 1 more day."],
])("%i sessions over %i days give %s", async (count, days, verdict, evidence) => {
  const found = await verdicts(sessions(count, days, () => ["a"]));
  expect([found.a, found.items[0].evidence]).toEqual([verdict, expect.stringContaining(evidence)]);
});

test("an agent that shows every skill as a bare name hides none", async () => {
  const found = await verdicts(
    sessions(60, 14, () => ["a", "b"].map((name) => ({ name, shown: "name_only" }))),
  );
  expect(found.a).toBe("retire/unused");
});

test("sessions that sent no listing do not outvote those that show a skill hidden", async () => {
  const listing = ["other", { name: "a", shown: "name_only" }];
  const found = await verdicts(sessions(120, 20, (_, index) => (index < 20 ? listing : undefined)));
  expect([found.a, found.row.a.evidence]).toEqual([
    "fix/hidden",
    expect.stringContaining("20 of 20 sessions"),
  ]);
});

test("exposure that is only assumed says so", async () => {
  const known = { type: "skills.listed", skills: ["a"], project: "shop", time: daysAgo(40) };
  const { items } = await verdicts([known, ...sessions(60, 14, () => undefined)]);
  expect(items).toMatchObject([
    { verdict: "retire", assumed: true, evidence: expect.stringContaining("assumed") },
  ]);
});

test("a waiting skill says for how long, at the pace so far", async () => {
  const { row } = await verdicts(sessions(40, 20, (age) => ["slow", ...(age < 4 ? ["fresh"] : [])]));
  expect(row.slow).toMatchObject({ reason: "little_exposure", wait_days: 10 });
  expect(row.fresh).toMatchObject({ reason: "new", wait_days: 26 });
});

test("the team's thresholds decide, and thin data is explained", async () => {
  const bench = workbench();
  await bench.send(...sessions(30, 10, () => ["a"], { user: "me" }));
  const before = await verdictsOf(bench);
  expect(before).toMatchObject({ a: "wait/new", coverage: { sessions: 30, people: 1, days: 10 } });
  expect(before.notice).toContain("30 sessions by 1 person over 10 days");
  await bench.store.write(({ settings }) => settings.saveSection("prune", { sessions: 30, days: 10 }));
  expect(await verdictsOf(bench)).toMatchObject({
    a: "retire/unused",
    notice: null,
    thresholds: { days: 10 },
  });
});

test("a wider period is suggested only where it could be enough", async () => {
  const suggestions = async (events: object[], filter = {}) => {
    const { notice, row } = await verdicts(events, filter);
    return [notice.includes("start the period"), row.a.advice.includes("may hold enough")];
  };
  expect(await suggestions(sessions(30, 30, () => ["a"]))).toEqual([false, false]);
  expect(await suggestions(sessions(70, 35, () => ["a"]))).toEqual([true, true]);
});

test("a period longer than the data claims only the data's days, and an old import is no silence", async () => {
  const old = sessions(60, 14, () => ["a"], { agent: "codex" }).map((event) => ({
    ...event,
    time: event.time - (NOW - daysAgo(10)),
  }));
  const { row } = await verdicts([...old, { type: "skill.loaded", skill: "b" }], { from: "2020-01-01" });
  expect(row.a.evidence).toMatch(/over 14 days and never loaded.* last offered on Mar 10, 2026\.$/);
});

test("no filter makes a retirement", async () => {
  const bench = workbench();
  const bare = (name: string) => ({ name, shown: "name_only" });
  const listing = (age: number) => [
    "dead",
    "found-later",
    "asked-later",
    "bare-elsewhere",
    age < 15 ? bare("bare-now") : "bare-now",
  ];
  await bench.send(
    ...sessions(200, 50, listing),
    ...sessions(210, 50, () => ["dead", bare("bare-elsewhere")], { project: "site" }),
    ...loads("found-later", 1, { thread_id: "helper", project: "other" }),
    { type: "skill.failed", skill: "asked-later", kind: "unknown" },
  );
  for (const filter of [{}, { project: "shop" }, { to: dateOf(20), project: "shop" }, { from: dateOf(60) }]) {
    const { items } = await verdictsOf(bench, { ...filter, verdict: "retire" });
    expect(
      items.map((row) => row.skill),
      JSON.stringify(filter),
    ).toEqual(["dead"]);
  }
  expect(await verdictsOf(bench, { to: dateOf(20) })).toMatchObject({
    "found-later": "keep/used_since",
    "asked-later": "keep/used_since",
  });
  expect((await verdictsOf(bench, { from: dateOf(6) })).dead).toBe("wait/little_exposure");
});

test("one endless session is one chance, and a body that stays in context is in use", async () => {
  const place = { session_id: "endless", user: "me" };
  const tasks = Array.from({ length: 80 }, (_, index) => ({
    type: "task.started",
    ...place,
    task_id: `t${index}`,
    time: daysAgo(40 - index / 2),
  }));
  const found = await verdicts([
    ...tasks,
    { type: "skills.listed", ...place, task_id: "t0", time: daysAgo(40), skills: ["quiet", "carried"] },
    { type: "skill.loaded", ...place, task_id: "t0", time: daysAgo(40), skill: "carried" },
  ]);
  expect(found).toMatchObject({ quiet: "wait/little_exposure", carried: "keep/used" });
});

test("a redacted load holds back only the skills that it could be", async () => {
  const bench = workbench();
  await scanTexts(
    bench.store,
    ["team", "desk-only", "never-listed"].map((name) => ({ name })),
    daysAgo(40),
  );
  const desk = { agent: "desk", project: "help" };
  await bench.send(
    ...sessions(60, 14, () => ["team"], { agent: "claude-code" }),
    ...sessions(60, 14, () => ["desk-only"], desk),
    { type: "skill.unnamed", session_id: "help-1", task_id: "t", time: daysAgo(1) },
    { type: "skill.unnamed", agent: "bot", project: "billing" },
  );
  expect(await verdictsOf(bench)).toMatchObject({
    team: "retire/unused",
    "desk-only": "wait/unattributed",
    "never-listed": "wait/unattributed",
  });

  await bench.send({ type: "skill.unnamed", agent: "claude-code" });
  expect((await verdictsOf(bench, { project: "shop" })).team).toBe("wait/unattributed");
});

test("an agent that never lists may have what others have in its project", async () => {
  const found = await verdicts([
    ...sessions(60, 14, () => ["here"], { agent: "claude-code" }),
    ...sessions(60, 14, () => ["there"], { agent: "claude-code", project: "site" }),
    { type: "skill.unnamed", agent: "codex", project: "shop" },
  ]);
  expect(found).toMatchObject({ here: "wait/unattributed", there: "retire/unused" });
});

test("a skill that only a quiet source had waits, however long it was listed there", async () => {
  const stopped = sessions(100, 25, () => ["both", "theirs"], { agent: "opencode", project: "infra" }).filter(
    ({ time }) => time < daysAgo(5),
  );
  const found = await verdicts([...stopped, ...sessions(60, 20, () => ["both"], { agent: "codex" })]);
  expect(found).toMatchObject({ both: "retire/unused", theirs: "wait/quiet_source" });
  expect(found.row.theirs.evidence).toContain("opencode had it and has sent nothing since Mar 14, 2026");
});

test("a new description starts the count again, whether a listing or a scan shows it", async () => {
  const bench = workbench();
  const library = (description: string, body: string) => [
    { name: "scanned", description },
    { name: "edited", body },
  ];
  await scanTexts(bench.store, library("Old words.", "Old body."), daysAgo(40));
  await scanTexts(bench.store, library("New words.", "New body."), daysAgo(3));
  const hashed = (name: string, isNew: boolean) => ({ name, description_hash: isNew ? "new" : "old" });
  await bench.send(
    ...sessions(112, 28, (age) => [
      "scanned",
      "edited",
      hashed("listed", age < 4),
      hashed("long-ago", age < 20),
    ]),
  );
  const found = await verdictsOf(bench);
  expect(found).toMatchObject({
    scanned: "wait/rewritten",
    listed: "wait/rewritten",
    edited: "retire/unused",
  });
  expect(found.row["long-ago"].evidence).toMatch(
    /^Offered in 80 sessions .* over 20 days .* leaves out 32 sessions/,
  );
});

test("the catalog explains a silence", async () => {
  const bench = workbench();
  const library = [
    { name: "parent", body: "Load the `step` skill." },
    { name: "step" },
    { name: "typed", frontMatter: "disable-model-invocation: true" },
    { name: "protos", frontMatter: 'paths: ["*.proto"]' },
    { name: "shelved" },
  ];
  await scanTexts(bench.store, [...library, { name: "gone" }], daysAgo(40));
  await scanTexts(bench.store, library, daysAgo(2));
  await bench.send(...sessions(60, 14, () => ["parent", "step", "protos", "gone"]), {
    type: "skill.failed",
    skill: "typed",
    kind: "refused",
    project: "shop",
    session_id: "shop-0",
    task_id: "t",
  });
  expect(await verdictsOf(bench)).toMatchObject({
    parent: "retire/unused",
    step: "keep/needed",
    typed: "keep/manual_only",
    protos: "keep/limited_by_paths",
    shelved: "keep/not_offered",
    gone: "keep/removed",
    row: { step: { other_skill: "parent" } },
  });
});

test("a skill is needed if another names it without marks, or reaches into its folder", async () => {
  const bench = workbench();
  const body = [
    "Read ../style/SKILL.md first, then run `python .claude/skills/charts/scripts/draw.py`.",
    "Hand the result to pdf-forms. Write a plain report to out/old-notes.md.",
  ].join("\n");
  const others = ["style", "charts", "pdf-forms", "report", "old-notes"];
  await scanTexts(bench.store, [{ name: "parent", body }, ...others.map((name) => ({ name }))], daysAgo(40));
  await bench.send(...sessions(60, 14, () => others));
  expect(await verdictsOf(bench)).toMatchObject({
    style: "keep/needed",
    charts: "keep/needed",
    "pdf-forms": "keep/needed",
    report: "retire/unused",
    "old-notes": "retire/unused",
  });
});

test("a pin holds through its last day", async () => {
  const bench = workbench();
  await bench.send(...sessions(60, 14, () => ["runbook", "lapsed"]));
  await bench.store.write(({ pruneDecisions }) => {
    for (const [skill, until] of [
      ["runbook", dateOf(0)],
      ["lapsed", dateOf(1)],
    ])
      pruneDecisions.append(
        { skill, action: "pin", until, evidence: {} },
        { actor: "lead", now: daysAgo(9) },
      );
  });
  expect(await verdictsOf(bench)).toMatchObject({ runbook: "keep/pinned", lapsed: "retire/unused" });
});

test("both names of a renamed skill are kept", async () => {
  const entry = (name: string) => ({ name, version: "0123456789ab" });
  const found = await verdicts([
    ...sessions(160, 40, (age) => [
      entry(age < 20 ? "after" : "before"),
      { name: age < 20 ? "stranger" : "other", version: "v1" },
    ]),
    ...loads("before", 1, { time: daysAgo(35) }),
    ...loads("other", 1, { time: daysAgo(35) }),
  ]);
  expect(found).toMatchObject({ before: "keep/renamed", after: "keep/renamed", stranger: "retire/unused" });
  expect([found.row.before.other_skill, found.row.after.other_skill]).toEqual(["after", "before"]);
});

test("skills that come with the agent are told from a team's own of the same name", async () => {
  const shipped = ["init", "loop", "simplify", "code-review"];
  expect(
    await verdicts(
      sessions(60, 14, () => ["code-review", { name: "x", scope: "bundled" }], { agent: "claude-code" }),
    ),
  ).toMatchObject({ "code-review": "retire/unused", x: "keep/bundled" });

  const bench = workbench();
  await scanTexts(bench.store, [{ name: "code-review" }], daysAgo(40));
  await bench.send(...sessions(60, 14, () => shipped, { agent: "claude-code" }));
  const found = await verdictsOf(bench);
  expect(found).toMatchObject({ "code-review": "retire/unused", loop: "keep/bundled" });
  expect(found.row.loop.advice).toContain("skillOverrides");
  const { items } = await bench.store.read((tables) => getBundledSkills({ tables, now: NOW }, {}));
  expect(items).toEqual(["init", "loop", "simplify"].map((skill) => ({ skill, agents: ["claude-code"] })));
  expect((await bench.report("skills", { bundled: false })).items).toMatchObject([{ name: "code-review" }]);
});
