import { expect, test } from "vitest";
import { namesIn } from "@/analytics/weekly-review/asks";
import { releaseInWords } from "@/analytics/weekly-review/plugin-release";
import { folderOf } from "@/catalog/patches/testing/git";
import { skillText } from "@/catalog/testing/libraries";
import { failing, loading, openTeam } from "./testing/team";

test("reach and savings count only those who had the skill, and only sessions begun since", async () => {
  const team = await openTeam();
  await team.forDays(3, async () => {
    for (const user of ["ana", "ben"]) await team.session(user, ["busy", "old"], loading("busy"));
    await team.session("cy", ["busy"]);
  });
  await team.session("ana", ["busy", "old"]);
  await team.decide("old", "accept");
  expect(await team.followUp("old")).toMatchObject({ outcome: "unknown", savings: { tokens_saved: null } });

  await team.session("ben", ["busy", "old"]);
  expect((await team.followUp("old")).outcome).toBe("not_reached");
  for (const user of ["ana", "ana", "cy"]) await team.session(user, ["busy"]);
  await team.session("dee", null);
  await team.session("ben", []);
  expect(await team.followUp("old")).toMatchObject({
    outcome: "partly_reached",
    reach: { sessions: 3, sessions_reached: 2, people: 2, people_reached: 1, sessions_unknown: 2 },
    savings: { tokens_freed: 2_000, tokens_saved: 2_000, regained: [] },
  });
  await team.session("ben", ["busy"]);
  expect(await team.followUp("old")).toMatchObject({ outcome: "reached", reach: { people_reached: 2 } });
  expect((await team.report("review/changes")).snippets).toEqual([]);
});

test("room that a full listing hands to other descriptions is not called saved", async () => {
  const team = await openTeam();
  const bare = { name: "starved", tokens: 5, shown: "name_only" };
  await team.forDays(3, () =>
    team.session("ana", ["old", { name: "older", tokens: 300 }, bare], loading("starved")),
  );
  for (const skill of ["old", "older"]) await team.decide(skill, "accept");
  await team.session("ana", [{ name: "starved", tokens: 305 }, "newcomer"]);
  expect([(await team.followUp("old")).savings, (await team.followUp("older")).savings]).toEqual([
    { tokens_freed: 1_000, tokens_saved: 250, regained: ["starved"] },
    { tokens_freed: 3_000, tokens_saved: 750, regained: ["starved"] },
  ]);
});

test("a retirement goes to manual-only, to the archive after a quiet period, and back when it is asked for", async () => {
  const team = await openTeam();
  const files = {
    ".claude/skills/old-docs/SKILL.md": skillText("old-docs"),
    ".claude/skills/old-docs/a.png": "\0",
  };
  const [shop, docs] = [folderOf(files), folderOf(files)];
  const original = shop.snapshot();
  const scan = () => Promise.all([team.scan(shop.root), team.scan(docs.root, "acme/docs")]);
  async function applyChanges() {
    const { patches } = await team.report("review/changes");
    expect(patches.map(({ place }) => place)).toEqual(["acme/docs", "acme/shop"]);
    for (const [index, folder] of [docs, shop].entries()) folder.apply(patches[index].text);
  }
  const work = (more = {}) => team.session("ana", ["busy"], { ...loading("busy"), ...more });
  await scan();
  await team.forDays(3, () => team.session("ana", ["busy", "old-docs"], loading("busy")));
  await team.decide("old-docs", "accept");
  await applyChanges();
  await work();
  expect(await team.report("review/changes")).toMatchObject({
    patches: [],
    notes: [{ text: expect.stringContaining("Scan again") }],
  });
  await scan();
  expect(await team.report("review/changes")).toEqual({
    patches: [],
    snippets: [],
    releases: [],
    notes: [],
    todos: [],
  });

  team.passDays(21);
  await team.forDays(6, work);
  expect([await team.open(), (await team.followUp("old-docs")).archive_on]).toEqual([[], "2026-02-01"]);
  team.passDays(1);
  expect(await team.open(), "six days with sessions are too few").toEqual([]);
  await work();
  expect(await team.open()).toEqual(["archive old-docs"]);
  await team.decide("old-docs", "accept");
  await applyChanges();
  await scan();
  expect(Object.keys(shop.snapshot()).every((path) => path.startsWith("skills-archive/"))).toBe(true);

  await work(failing("old-docs", "unknown"));
  expect(await team.open()).toEqual(["restore old-docs"]);
  await work({ events: [{ type: "feedback", rating: "bad", comment: "Where is Old-Docs?" }] });
  await team.decide("old-docs", "keep", { note: "Habit" });
  await work({ events: [{ type: "feedback", rating: "bad", expected_skills: ["old-docs"] }] });
  expect(await team.open()).toEqual([]);
  await work(loading("old-docs", "user"));
  expect((await team.item("old-docs")).returned).toMatch(/4 tasks have asked for it now, against 2/);
  expect((await team.followUp("old-docs")).asks).toMatchObject({ tasks: 4, typed: 1, failed: 1, named: 2 });

  await team.decide("old-docs", "accept");
  await applyChanges();
  expect(shop.snapshot()).toEqual(original);
  await scan();
  await team.session("ana", ["busy", "old-docs"]);
  expect(await team.followUp("old-docs")).toMatchObject({ proposal: "restore", outcome: "reached" });
  expect([await team.open(), (await team.report("review/changes")).patches]).toEqual([[], []]);
});

test("each agent gets its own setting, and a plugin is disabled only when all of it is retired", async () => {
  const team = await openTeam();
  const theirs = ["loose", "kit:idle", "kit:busy", "dead:a", "dead:b"];
  await team.forDays(3, async () => {
    await team.session("ana", theirs, loading("kit:busy"));
    for (const agent of ["codex", "gemini", "opencode", "homemade"])
      await team.session("ben", ["loose"], { agent });
  });
  for (const skill of ["loose", "kit:idle", "dead:a"]) await team.decide(skill, "accept");
  const texts = async () =>
    (await team.report("review/changes")).snippets.map(({ text }) => text.replace(/\s+/g, " "));
  const forLoose = [
    '{ "skillOverrides": { "loose": "user-invocable-only" } }',
    '[[skills.config]] name = "loose" enabled = false',
    '{ "skills": { "disabled": [ "loose" ] } }',
    '{ "permission": { "skill": { "loose": "deny" } } }',
  ];
  expect(await texts()).toEqual(forLoose);
  await team.decide("dead:b", "accept");
  expect(await texts()).toEqual(["claude plugin disable dead", ...forLoose]);
  expect((await team.report("review/changes")).notes).toEqual([
    { skill: "kit:idle", text: expect.stringContaining("disabling kit would also take kit:busy") },
    { skill: "loose", text: expect.stringContaining("homemade lists it") },
  ]);

  await team.session("ana", theirs, loading("loose"));
  expect(await texts(), "a skill that was just loaded is held back").toEqual(["claude plugin disable dead"]);
  await team.decide("dead:a", "pin", { until: "2026-12-31" });
  expect(await texts(), "so is one that was pinned, and its plugin with it").toEqual([]);
});

test("a plugin's source is patched, and its installed copy is not", async () => {
  const team = await openTeam();
  const plugin = (root, name) => ({
    [`${root}/.claude-plugin/plugin.json`]: JSON.stringify({ name }),
    [`${root}/skills/idle/SKILL.md`]: skillText("idle"),
  });
  const files = {
    ...plugin("plugins/ours", "ours"),
    ...plugin(".claude/plugins/cache/market/theirs/1.0", "theirs"),
  };
  await team.scan(folderOf(files, { repository: false }).root);
  await team.forDays(3, () =>
    team.session("ana", ["ours:idle", "theirs:idle", "theirs:busy"], loading("theirs:busy")),
  );
  for (const skill of ["ours:idle", "theirs:idle"]) await team.decide(skill, "accept");
  expect(await team.report("review/changes")).toMatchObject({
    patches: [{ skills: ["ours:idle"] }],
    snippets: [],
    releases: [
      {
        skills: ["ours:idle"],
        instruction: "People on Claude Code run:",
        text: "claude plugin marketplace update\nclaude plugin update ours",
      },
    ],
    notes: [{ skill: "theirs:idle" }],
  });
});

/** A team with a plugin, whose `scan` takes the skills' texts. */
async function openPluginTeam() {
  const team = await openTeam();
  const scan = (version: string, skills: Record<string, string>) => {
    const files = {
      ".claude-plugin/marketplace.json": JSON.stringify({
        name: "acme",
        plugins: [{ name: "kit", source: "./kit", version: "1.0.0" }],
      }),
      "kit/.claude-plugin/plugin.json": JSON.stringify({ name: "kit", version }),
      ...Object.fromEntries(
        Object.entries(skills).map(([name, text]) => [`kit/skills/${name}/SKILL.md`, text]),
      ),
    };
    return team.scan(folderOf(files, { repository: false }).root);
  };
  const work = (user: string, agent: string, ...listed: string[]) =>
    team.session(user, [...listed, "busy"], { ...loading("busy"), agent });
  const releases = async () => (await team.report("review/changes")).releases.map(releaseInWords);
  return { team, scan, work, releases };
}

const IDLE = skillText("idle");
const RETIRED = IDLE.replace("\n", "\ndisable-model-invocation: true\n");
const UPDATE =
  'Claude Code run: "claude plugin marketplace update acme" and "claude plugin update kit@acme".';
const ON_CLAUDE = `People on ${UPDATE}`;
const ON_CODEX = expect.stringContaining(
  '"codex plugin marketplace upgrade" and "codex plugin add kit@acme"',
);
const raising = (version: string) =>
  expect.stringContaining(`raise the "version" of kit (${version} at the last scan)`);

test("a plugin's commands stay until each agent shows the change, and ask for a version until it is raised", async () => {
  const { team, scan, work, releases } = await openPluginTeam();
  await scan("1.3.1", { idle: IDLE });
  await team.forDays(3, () => work("ana", "claude-code", "kit:idle"));
  await work("ben", "codex", "kit:idle");
  await team.decide("kit:idle", "accept");
  expect(await releases()).toEqual([raising("1.3.1"), ON_CODEX]);

  // A version from before the change does not carry it.
  await scan("1.3.2", { idle: IDLE });
  await scan("1.3.2", { idle: RETIRED });
  expect(await releases()).toEqual([raising("1.3.2"), ON_CODEX]);
  await scan("1.3.3", { idle: RETIRED });
  await scan("1.3.3", { idle: RETIRED });
  expect(await releases()).toEqual([ON_CLAUDE, ON_CODEX]);
  expect((await team.report("digest")).markdown).toContain(ON_CLAUDE);

  await work("ana", "claude-code", "kit:idle");
  const { summary, decided_at: since, reach } = await team.followUp("kit:idle");
  expect(summary).toMatch(/1 more person had it.*Changes says how/);
  expect(reach.people_unheard).toBe(1);
  const behind = await team.report("tasks", { skill: "kit:idle", relation: "offered", since });
  expect([behind.total, behind.items.length, reach.sessions]).toEqual([1, 1, 1]);

  await work("ana", "claude-code");
  expect(await releases()).toEqual([ON_CODEX]);
  // Her sessions are no longer recent, and still show that she has it.
  await team.passDays(10);
  expect(await releases()).toEqual([ON_CODEX]);
  await team.passDays(20);
  expect(await releases()).toEqual([]);
});

test("a deleted skill's plugin has the version that its neighbours were scanned with", async () => {
  const { team, scan, work, releases } = await openPluginTeam();
  const other = skillText("other");
  await scan("1.0.0", { idle: IDLE, other });
  await team.forDays(3, () => work("ana", "claude-code", "kit:idle"));
  await team.decide("kit:idle", "accept");
  await scan("1.0.0", { other });
  expect(await releases()).toEqual([raising("1.0.0")]);
  await scan("1.1.0", { other });
  expect(await releases()).toEqual([ON_CLAUDE]);
});

test("a fix of a plugin's skill says how it gets to each agent that had the skill", async () => {
  const { team, scan, work } = await openPluginTeam();
  await scan("1.0.0", { idle: IDLE });
  await team.forDays(5, () => team.session("ana", ["kit:idle"], failing("kit:idle")));
  await work("ben", "codex", "kit:idle");
  await team.decide("kit:idle", "accept");
  const [{ steps }] = (await team.report("review/changes")).todos;
  expect(steps).toEqual(expect.arrayContaining([raising("1.0.0"), ON_CODEX]));
  await scan("1.0.1", { idle: `${IDLE}Mended.` });
  expect((await team.followUp("kit:idle")).summary).toContain(`. ${ON_CLAUDE}`);
});

test("a scanned skill that nobody installed is told from one that only needs time", async () => {
  const team = await openTeam();
  await team.scan(folderOf({ "shelved/SKILL.md": skillText("shelved") }, { repository: false }).root);
  await team.session("ana", ["young", "busy"], loading("busy"));
  expect(await team.report("review")).toMatchObject({ waiting: 2, unoffered: 1 });
});

test("a failure that the filters leave out still counts, and is said to be outside them", async () => {
  const team = await openTeam();
  await team.session("ana", ["busy", "flaky"], failing("flaky"));
  await team.session("ben", ["busy", "flaky"], loading("busy"));
  const sentence = async (user?: string) =>
    (await team.report("review", { user })).items[0].evidence.sentence;
  expect(await sentence("ben")).toBe(`${await sentence()} That was outside these filters.`);
  expect(await sentence("ana")).toBe(await sentence());
});

test("a comment names a skill only where it cannot be a plain word", () => {
  const named = (comment) => [...new Set(namesIn(comment))];
  expect(named("The review missed src/pdf, and the deploy failed.")).toEqual([]);
  expect(named("Use /review, $deploy or the pdf skill; not kit:old-docs.")).toEqual([
    "review",
    "deploy",
    "pdf",
    "kit:old-docs",
  ]);
  expect(named("请用old-docs来写")).toContain("old-docs");
});
