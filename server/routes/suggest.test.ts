import { expect, onTestFinished, test } from "vitest";
import { rivals, suggestions } from "@/core/api/suggest";
import { SKILLS, scanOf } from "../embeddings/testing/scans";
import { startEndpoint } from "../embeddings/testing/scripted-endpoint";
import { startTestServer } from "../testing/test-server";

async function start(options = {}) {
  const server = await startTestServer(options);
  onTestFinished(server.close);
  return {
    ...server,
    scan: async (texts) =>
      expect((await server.call("POST", "/api/v1/catalog/scans", scanOf(texts))).status).toBe(200),
    suggest: async (prompt: string, rest = {}) =>
      suggestions.parse((await server.call("POST", "/api/v1/suggest", { prompt, ...rest })).json),
    rivalsOf: async (skill: string) => rivals.parse(await server.get(`rivals?skill=${skill}`)),
  };
}

const namesIn = ({ items }) => items.map(({ skill }) => skill);

test("offline, suggestions and rivals follow the catalog", async () => {
  const { call, scan, suggest, rivalsOf } = await start();
  const empty = {
    items: [],
    next_cursor: null,
    method: "words",
    notice: expect.stringContaining("no skills yet"),
  };
  expect([await suggest("fill a form"), await rivalsOf("deploy")]).toMatchObject([empty, empty]);

  await scan(SKILLS);
  const first = await suggest("Tick the checkboxes of this PDF", { limit: 1 });
  expect(first).toMatchObject({
    items: [{ skill: "pdf-forms", cosine: null }],
    total: 2,
    method: "words",
    notice: null,
  });
  expect(first.items[0].matched.toSorted()).toEqual(["checkboxes", "pdf", "tick"]);
  expect(await suggest("Tick the checkboxes of this PDF", { cursor: first.next_cursor })).toMatchObject({
    items: [{ skill: "pdf-merge", matched: ["pdf"] }],
    next_cursor: null,
  });
  expect(namesIn(await suggest("帮我写周报"))).toEqual(["weekly"]);
  expect(await suggest("sourdough")).toMatchObject({
    items: [],
    notice: expect.stringContaining("shares a word"),
  });
  expect((await rivalsOf("pdf-merge")).items[0]).toMatchObject({
    skill: "pdf-forms",
    shared: ["pdf", "steps"],
    near_identical: false,
  });
  expect(await rivalsOf("nothing")).toMatchObject({
    items: [],
    notice: expect.stringContaining("not in the catalog"),
  });

  await scan({ deploy: "=Bakes sourdough.", baker: "=bakes  sourdough" });
  expect(namesIn(await suggest("sourdough PDF")).toSorted()).toEqual(["baker", "deploy"]);
  const { text } = await call("GET", "/api/v1/rivals?skill=baker&format=csv");
  expect(text).toMatch(
    /^\uFEFFskill,score,description,shared,cosine,near_identical\r\ndeploy,0\.\d+,"?'=Bakes sourdough\..*,,true\r\n$/,
  );

  for (const [body, cause] of [
    [{}, '"prompt"'],
    [{ prompt: " \n" }, '"prompt" must hold some text'],
    [{ prompt: "a", limit: 0 }, '"limit" must be a whole number'],
  ]) {
    const { status, json } = await call("POST", "/api/v1/suggest", body);
    expect([status, json.error.message]).toEqual([400, expect.stringContaining(cause)]);
  }
  expect((await call("GET", "/api/v1/rivals")).status).toBe(400);
});

test("with an endpoint, meaning counts too, secrets stay here, and a hang holds up nothing else", async () => {
  const endpoint = await startEndpoint();
  const server = await start({ embeddingsUrl: endpoint.url, embeddingsModel: "m", embeddingsKey: "made-up" });
  await server.suggest("an empty catalog needs no vector");
  await server.scan(SKILLS);

  const prompt = `ship it with ghp_${"a1".repeat(18)}`;
  await expect.poll(async () => (await server.suggest(prompt)).method, { timeout: 20_000 }).toBe("blend");
  expect((await server.suggest(prompt)).items[0]).toMatchObject({ skill: "deploy", matched: [] });
  const descriptions = [
    "Completes the blanks in paperwork.",
    "Deploys a service.",
    "Fills in PDF forms.",
    "Joins PDF files.",
    "生成工作周报。",
  ];
  expect(endpoint.requests).toEqual(
    [descriptions, ["ship it with [masked]"]].map((input) => ({
      path: "/v1/embeddings",
      authorization: "Bearer made-up",
      body: { model: "m", input, encoding_format: "float" },
    })),
  );
  expect((await server.rivalsOf("pdf-forms")).items.slice(0, 2)).toMatchObject([
    { skill: "blanks", near_identical: true },
    { skill: "pdf-merge", near_identical: false, cosine: expect.closeTo(Math.SQRT1_2, 3) },
  ]);

  endpoint.hang();
  const waiting = server.suggest("deploy");
  await expect.poll(() => endpoint.requests.length, { timeout: 10_000 }).toBe(3);
  expect((await server.post({ type: "skill.loaded", skill: "deploy" })).json.accepted).toBe(1);
  expect((await server.get("summary")).loads).toBe(1);
  expect(await waiting).toMatchObject({
    items: [{ skill: "deploy" }],
    method: "words",
    notice: expect.stringContaining("slow to answer"),
  });
});
