import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import type { EvalCase } from "@/core/api/cases";
import type { PairRow } from "@/core/api/pairs";
import type { PruneRow } from "@/core/api/prune";
import type { SkillRow } from "@/core/api/skills";
import { startServer } from "@/server/start";
import { fillServer } from "./fill-server";
import { simulateTeam } from "./simulate-team";

const simulation = { seed: "skillwatch", now: Date.parse("2026-03-11T14:20:00Z") };
const dataDir = mkdtempSync(join(tmpdir(), "skillwatch-demo-test-"));
let server: Awaited<ReturnType<typeof startServer>>;

const get = async (path: string) => (await fetch(`${server.url}/api/v1/${path}`)).json();
const list = async <Item>(path: string): Promise<Item[]> => (await get(`${path}?limit=1000`)).items;

beforeAll(async () => {
  server = await startServer({
    dataDir,
    host: "127.0.0.1",
    port: 0,
    pages: "none",
    simulated: true,
    clock: () => simulation.now,
  });
  await fillServer(server.url, simulation);
});

afterAll(async () => {
  await server?.close();
  rmSync(dataDir, { recursive: true, force: true });
});

test("the server rejects nothing, and counts all that was simulated", async () => {
  const sessions = [...simulateTeam(simulation)];
  const count = (type: string) => sessions.flat().filter((event) => event.type === type).length;
  const workspace = await get("workspace");
  expect(workspace).toMatchObject({ simulated: true, last_rejection: null });
  expect(await get(`summary?from=${workspace.first_day}`)).toMatchObject({
    sessions: sessions.length,
    tasks: count("task.started"),
    loads: count("skill.loaded"),
    failures: count("skill.failed"),
    feedback: count("feedback"),
  });
});

test("each quiet skill gets the verdict that its situation calls for", async () => {
  const rows = await list<PruneRow>("prune");
  const verdicts = Object.fromEntries(rows.map((row) => [row.skill, `${row.verdict}/${row.reason}`]));
  expect(verdicts).toMatchObject({
    "load-testing": "wait/new",
    "rotate-secrets": "fix/hidden",
    "staging-data": "fix/broken",
    "git-commit": "fix/missing",
    "license-audit": "keep/automation_only",
  });
  expect(
    Object.keys(verdicts)
      .filter((skill) => verdicts[skill] === "retire/unused")
      .sort(),
  ).toEqual(["angular-migration", "clean-code-tips", "documents:pptx", "jenkins-pipelines", "soap-client"]);
});

test("the planted conflict comes first, and the companions are clear", async () => {
  const pairs = await list<PairRow>("pairs");
  expect(pairs[0]).toMatchObject({ skills: ["css-modules", "tailwind-styling"], verdict: "conflict" });
  expect(pairs.find(({ skills }) => skills.join() === "db-migrations,sql-review")?.verdict).toBe("clear");
});

test("exposure is assumed only for the source that sends no listing", async () => {
  const assumed = (await list<SkillRow>("skills")).filter((skill) => skill.assumed);
  expect(assumed.map((skill) => skill.name).sort()).toEqual(["refund-policy", "reply-tone"]);
});

test("some feedback has become cases, and the rest still waits", async () => {
  const cases = await list<EvalCase>("cases");
  expect(cases.length).toBeGreaterThanOrEqual(6);
  expect(cases.filter((each) => each.expected_skills.length === 0)).toEqual([]);
  expect((await get("feedback")).statuses.open).toBeGreaterThan(50);
});
