import { strFromU8, unzipSync } from "fflate";
import { afterAll, expect, test } from "vitest";
import { caseDetail, caseList, coverageList } from "@/core/api/cases";
import { runDetail, runDifference, runList } from "@/core/api/eval-runs";
import { needs, resultOf, runOf } from "@/evals/scoring/testing/runs";
import { startTestServer } from "../testing/test-server";

const server = await startTestServer();
afterAll(() => server.close());

const post = (path: string, body) => server.call("POST", `/api/v1/${path}`, body);
const addCase = async (id: string, fields = {}) =>
  (await post("cases", { id, prompt: `Do ${id}`, expected_skills: ["pdf"], ...fields })).json;
const detailOf = async (id: string) => caseDetail.parse(await server.get(`cases/${encodeURIComponent(id)}`));
const upload = (...files) =>
  post("case-imports", {
    files: files.map(([name, text, skill]) => ({
      name,
      skill,
      base64: Buffer.from(text).toString("base64"),
    })),
  });

/** Uploads a run of one case, on a day of March. */
async function play(id: string, day: number, tries, fields = {}) {
  const { case_hash } = (await detailOf(id)).case;
  const result = { ...resultOf(id, needs("pdf"), ...tries), case_hash };
  const ended_at = new Date(Date.UTC(2026, 2, day)).toISOString();
  expect(
    (await post("eval-runs", runOf([result], { id: `${id}-${day}`, ended_at, ...fields }))).json,
  ).toEqual({ id: `${id}-${day}` });
  return (await detailOf(id)).case.state;
}

const [PASS, FAIL] = [["pdf"], ["merge"]];

test("a case keeps its history, and a stale edit is refused", async () => {
  const { revision } = await addCase("a/b 字", { tags: ["x"] });
  const path = `cases/${encodeURIComponent("a/b 字")}`;
  expect((await post(path, { tags: ["x"], revision })).json.revision).toBe(revision);
  expect((await post(path, { prompt: "New", revision })).json).toMatchObject({ prompt: "New", tags: ["x"] });
  expect((await post(path, { prompt: "Stale", revision })).status).toBe(409);
  await server.call("DELETE", `/api/v1/${path}`);
  const { case: current, history } = await detailOf("a/b 字");
  expect([current, history.map(({ change, content }) => `${change} ${content.prompt}`)]).toEqual([
    null,
    ["deleted New", "edited New", "created Do a/b 字"],
  ]);
  expect((await server.get("eval-set")).former.map(({ prompt }) => prompt)).toContain("Do a/b 字");
});

test.each([
  [{ prompt: " " }, "prompt_needed"],
  [{ no_skills: true }, "contradictory_case"],
  [{ isolate: ["pdf"] }, "contradictory_case"],
  [
    {
      checks: [
        { type: "output_contains", text: "Total due" },
        { type: "output_lacks", text: "total" },
      ],
    },
    "contradictory_case",
  ],
  [{ prompt: "x".repeat(32_001) }, "case_too_large"],
  ...["../a", "/a", "a/../../b", "C:a", "a\\b", "~/a", ".claude/settings.json", "a/.git/config"].map(
    (path) => [{ files: [{ path, content: "" }] }, "unsafe_path"],
  ),
  [{ files: ["a", "A/b"].map((path) => ({ path, content: "" })) }, "unsafe_path"],
])("bad case %# is refused", async (fields, code) => {
  expect((await addCase("bad", fields)).error.code).toBe(code);
});

test("a case is fixed once it has failed and then passed, as the same case and with the same agent", async () => {
  await addCase("s");
  expect(await play("s", 1, ["error"])).toBe("unrun");
  expect(await play("s", 2, [PASS, FAIL])).toBe("failing");
  expect(await play("s", 3, [PASS])).toBe("passing");
  expect(await play("s", 5, [FAIL])).toBe("failing");
  expect(await play("s", 4, [PASS])).toBe("failing");
  expect(await play("s", 6, [PASS], { mode: "alone" })).toBe("failing");
  expect(await play("s", 7, [PASS], { agent: "codex" })).toBe("passing");
  expect(await play("s", 8, [PASS])).toBe("fixed");
  expect(await play("s", 9, ["error"])).toBe("fixed");
  expect(await play("s", 10, [FAIL])).toBe("failing");
  await server.call("DELETE", "/api/v1/eval-runs/s-10");
  await post("cases/s", { tags: ["t"] });
  expect(caseList.parse(await server.get("cases?tag=t&state=fixed&q=DO")).items).toMatchObject([{ id: "s" }]);
  await post("cases/s", { prompt: "An easier one" });
  expect(await play("s", 11, [PASS])).toBe("passing");
});

test("a run is stored once, an error is no 0%, and the difference passes over it to name the victim", async () => {
  await addCase("d");
  const agent = "other";
  for (const [day, loaded] of [
    [1, PASS],
    [2, "error"],
    [3, FAIL],
    [3, FAIL],
  ])
    await play("d", day, [loaded], { agent });
  const { items } = runList.parse(await server.get("eval-runs?agent=other"));
  expect(items.map(({ status, recall }) => [status, recall.rate])).toEqual([
    ["failed", 0],
    ["error", null],
    ["passed", 1],
  ]);
  expect((await server.get("eval-runs?agent=other&limit=1&cursor=1")).items).toEqual([items[1]]);
  expect(runDetail.parse(await server.get("eval-runs/d-3")).previous_id).toBe("d-1");

  const { comparison, cases } = runDifference.parse(await server.get("eval-difference?run=d-3"));
  expect(comparison.victims).toMatchObject([{ skill: "pdf", by: "merge", case_ids: ["d"] }]);
  expect(cases).toMatchObject([{ change: "regressed", before: { loaded: PASS }, after: { loaded: FAIL } }]);
  expect((await server.call("GET", "/api/v1/eval-runs/d-3?format=csv&table=confusion")).text).toContain(
    "pdf,merge,1,d",
  );
  expect((await post("eval-runs", runOf([], { ended_at: "2199-01-01T00:00:00.000Z" }))).status).toBe(422);
});

test("a red job that is run again is compared with its gate's baseline", async () => {
  await addCase("g");
  const gate = (day: number, loaded, more = {}) => play("g", day, [loaded], { agent: "gated", ...more });
  const regressions = async (query: string) =>
    (await server.get(`eval-difference?${query}`)).comparison.regressions.length;
  await gate(1, PASS);
  await gate(2, FAIL, { regressed: true, baseline_id: "a file that was never uploaded" });
  await gate(3, FAIL, { regressed: true });
  await gate(4, FAIL);
  await gate(5, FAIL, { regressed: true, baseline_id: "g-1" });
  for (const run of ["g-2", "g-3", "g-5"]) expect(await regressions(`run=${run}&against=gate`)).toBe(1);
  expect(await regressions("run=g-5")).toBe(0);
  expect(await server.get("eval-runs/g-5")).toMatchObject({ previous_id: "g-4", baseline_id: "g-1" });
});

test("coverage names the skills with no positive or no negative case", async () => {
  await server.post([
    { type: "skills.listed", session_id: "s", skills: ["up", "down", "bare"] },
    { type: "task.started", session_id: "s", task_id: "t" },
  ]);
  await addCase("c", { expected_skills: ["up"], forbidden_skills: ["down", "tpyo"] });
  const { items, unknown_skills } = coverageList.parse(await server.get("eval-coverage"));
  expect(items.map(({ skill, lacks }) => [skill, lacks])).toEqual([
    ["bare", "both"],
    ["down", "positive"],
    ["up", "negative"],
  ]);
  expect(unknown_skills).toContain("tpyo");
});

test("trigger lists of two skills make one case of a shared query, and importing again changes nothing", async () => {
  const list = (should_trigger) => JSON.stringify([{ query: "Shared", should_trigger }]);
  const files = [
    ["a.json", list(true), "up"],
    ["b.json", list(false), "down"],
  ];
  expect((await upload(...files)).json).toMatchObject({ added: 1, updated: 0 });
  expect((await upload(...files)).json).toMatchObject({ added: 0, updated: 0, unchanged: 1 });
  expect((await server.get("cases?q=shared")).items).toMatchObject([
    { expected_skills: ["up"], forbidden_skills: ["down"] },
  ]);
});

test("a prompt that was reworded since is not put back by the same trigger list", async () => {
  const file = ["t.json", '[{"query": "Clumsy", "should_trigger": true}]', "up"];
  await upload(file);
  await post(`cases/${(await server.get("cases?q=clumsy")).items[0].id}`, { prompt: "Reworded" });
  expect((await upload(file)).json).toMatchObject({ added: 0, updated: 0 });
});

test("one bad file imports nothing", async () => {
  const { status, json } = await upload(
    ["good.yaml", "- prompt: Unwanted"],
    ["bad.yaml", "- prompt: a\n- id: x"],
  );
  expect([status, json.error.message]).toEqual([422, "bad.yaml:2: A case needs a prompt."]);
  expect((await server.get("cases?q=unwanted")).total).toBe(0);
});

test('a case called "export" and the export are both within reach', async () => {
  const bare = () => server.call("GET", "/api/v1/cases/export");
  expect((await bare()).text).toContain("cases:");
  await addCase("export");
  expect((await detailOf("export")).case.prompt).toBe("Do export");
  expect((await server.call("GET", "/api/v1/cases/export?format=skillwatch")).text).toContain("Do export");
});

test("importing our own exports adds and changes nothing", async () => {
  await addCase("p", { expected_skills: ["docs:sign"], checks: [{ type: "file_read", path: "a.md" }] });
  await addCase("n", { expected_skills: [], no_skills: true });
  const download = (format) => server.call("GET", `/api/v1/cases/export?format=${format}`);
  const zipped = Object.entries(unzipSync((await download("skill-creator")).bytes));
  expect(zipped.map(([path]) => path)).toContain("sign/evals/evals.json");
  const { json } = await upload(
    ["cases.yaml", (await download("skillwatch")).text],
    ["cases.jsonl", (await download("jsonl")).text],
    ...zipped.map(([path, bytes]) => [path, strFromU8(bytes), path.split("/")[0]]),
  );
  expect(json).toEqual({ added: 0, updated: 0, unchanged: (await server.get("cases")).total, notes: [] });
  expect((await server.call("GET", "/api/v1/cases?format=csv")).text).toContain("The file a.md is read");
});
