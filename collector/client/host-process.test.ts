import { once } from "node:events";
import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { tool } from "../../scripts/lib/run.mjs";
import { startGateway } from "./testing/gateway";
import { installClient } from "./testing/installed";
import { setUp } from "./testing/set-up";

let app: Awaited<ReturnType<typeof installClient>>;
beforeAll(async () => {
  app = await installClient();
});
afterAll(() => app.remove());

/** With an hour's interval, a host that the client kept alive would be killed as stuck. */
function host({ url, model = "any" }, rest: string, { options = "", flags = [] } = {}) {
  const source = `
    import { createClient } from "skillwatch/client";
    import { writeSync } from "node:fs";
    const onProblem = ({ reason, dropped }) => dropped && writeSync(1, reason + " " + dropped);
    const client = createClient({ flushIntervalMs: 3_600_000, exitTimeoutMs: 50_000, onProblem, ${options} });
    const task = client.task({ model: "${model}" });
    task.loaded("a");
    ${rest}`;
  return app.start(process.execPath, [...flags, "--input-type=module", "-e", source], {
    SKILLWATCH_URL: url,
  });
}

const QUIET = { code: 0, signal: null, stdout: "", stderr: "" };

describe("at exit", () => {
  test.each([
    ["the work runs out", "", QUIET, 1],
    ["the host calls process.exit", "process.exit(7)", { ...QUIET, code: 7 }, 1],
    ["the host crashes", "throw new Error('own')", { code: 1, stderr: expect.stringContaining("own") }, 1],
    ["the host records in its own exit listener", "process.on('exit', () => task.loaded('a'))", QUIET, 2],
    ["a batch is in flight", "client.flush(); setTimeout(() => process.exit(), 5)", QUIET, 1],
    ["several batches wait", "for (let n = 0; n < 1200; n++) task.loaded('a'); process.exit()", QUIET, 1_201],
    [
      "there are many clients",
      "for (let n = 0; n < 15; n++) createClient({ exitTimeoutMs: 50_000 }).task({ id: task.id }).loaded('a')",
      QUIET,
      16,
    ],
  ])("events arrive when %s", async (_, rest, result, loads) => {
    const { server } = await setUp();
    expect(await host(server, rest).ended).toMatchObject(result);
    expect((await server.get("summary")).loads).toBe(loads);
  });

  test("a busy server is tried again", async () => {
    const { server, gateway } = await setUp({}, (_, index) => (index === 0 ? [503] : undefined));
    expect(await host({ ...server, url: gateway.url }, "").ended).toEqual(QUIET);
    expect((await server.get("summary")).loads).toBe(1);
  });

  test.each([
    ["never answers", "silent", "exitTimeoutMs: 300"],
    ["asks for more time than there is", [503, { "retry-after": "120" }], ""],
    ["hangs up", "lose", ""],
  ])("a server that %s is given up on, and the loss reported", async (_, fault, options) => {
    const { gateway } = await setUp({}, () => fault);
    const { ended } = host(gateway, "await client.flush(200)", { options });
    expect(await ended).toEqual({ ...QUIET, stdout: "closed 2" });
    expect(gateway.requests.length).toBeLessThan(5);
  });

  test("a server that is down is not waited for", async () => {
    const gone = await startGateway("");
    await gone.close();
    const { ended } = host(gone, "console.log(await task.ratingLink())", {
      options: "exitTimeoutMs: 600_000",
    });
    expect(await ended).toEqual({ ...QUIET, stdout: "undefined\nclosed 2" });
  });

  test("a request that waits for its answer does not keep the host alive", async () => {
    const { gateway } = await setUp({}, () => "silent");
    const rest = `process.stdin.resume();
      process.on("exit", () => writeSync(1, client.stats().lastProblem.reason))`;
    const options =
      "flushIntervalMs: 0, exitTimeoutMs: 0, onProblem: ({ reason }) => writeSync(1, reason + ' ')";
    const { child, ended } = host(gateway, rest, { options });
    await expect.poll(() => gateway.requests, { timeout: 60_000 }).toHaveLength(1);
    child.stdin.end();
    // Had it waited, the request would have timed out, and been reported as unavailable.
    expect(await ended).toEqual({ ...QUIET, stdout: "closed closed" });
  });

  test("the host's preloaded modules do not run again", async () => {
    const { server } = await setUp();
    const flags = ["--require", app.write("preload.cjs", "require('node:fs').writeSync(1, 'once')")];
    expect(await host(server, "", { flags }).ended).toEqual({ ...QUIET, stdout: "once" });
    expect((await server.get("summary")).loads).toBe(1);
  });
});

test("an awaited flush or link keeps the host alive until it is done", async () => {
  const { server } = await setUp();
  const rest = "console.log((await client.flush(50_000)).sent, typeof (await task.ratingLink()).url)";
  expect(await host(server, rest).ended).toEqual({ ...QUIET, stdout: "2 string\n" });
});

test.each([
  ["kills a host that has no handler", "", { code: null, signal: "SIGTERM" }, 0],
  ["is left to the host's handler", "process.on('SIGTERM', () => process.exit(5));", { code: 5 }, 1],
])("a signal %s", async (_, handler, result, loads) => {
  const { server } = await setUp();
  const { child, ended } = host(server, `${handler} process.stdin.resume(); console.log("ready")`);
  await once(child.stdout, "data");
  child.kill("SIGTERM");
  expect(await ended).toMatchObject(result);
  expect((await server.get("summary")).loads).toBe(loads);
});

describe("the built package", () => {
  test("works by require, and loads only Node's own modules", async () => {
    const { server } = await setUp();
    const source = `require("skillwatch/client").createClient({ exitTimeoutMs: 50_000 }).task({ model: "${server.model}" }).loaded("a")`;
    const { ended } = app.start(process.execPath, [app.write("host.cjs", source)], {
      SKILLWATCH_URL: server.url,
    });
    expect(await ended).toEqual(QUIET);
    expect((await server.get("summary")).loads).toBe(1);

    const bundle = readFileSync(`${app.folder}/node_modules/skillwatch/dist/client/index.mjs`, "utf8");
    const origins = [...bundle.matchAll(/^import .* from "(node:)?/gm)].map(([, origin]) => origin);
    expect(new Set(origins)).toEqual(new Set(["node:"]));
  });

  test("has types for import and require that need no other package's", async () => {
    const source = `
      import { createClient, type Task } from "skillwatch/client";
      const task: Task = createClient({ agent: "bot" }).session().task();
      export const sync: number = task.load("a", () => 1);
      export const later: Promise<string> = task.load("a", async () => "", { tokens: (body) => body.length });
      export const generic = <T,>(work: () => Promise<T>): Promise<T> => task.load("a", work);
      // @ts-expect-error
      task.feedback({ rating: "fine" });
      // @ts-expect-error
      export const wrong: string = task.load("a", () => 1);`;
    const compilerOptions = { strict: true, noEmit: true, module: "node16", lib: ["es2020"], types: [] };
    const files = ["typed.mts", "typed.cts"].map((name) => app.write(name, source));
    app.write("tsconfig.json", JSON.stringify({ compilerOptions, files }));
    const [program, ...args] = tool("typescript", "tsc");
    expect(await app.start(program, args).ended).toEqual(QUIET);
  });
});
