import { execFileSync } from "node:child_process";
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startServer } from "@/server/start";
import { claudeCodeAgent } from "../agents/claude-code";
import { configFile, personalFolder, readProfile } from "../hook/profile";
import { spoolEvents } from "../hook/spool";
import { emptyHome, everythingIn, openSink } from "../hook/testing/station";
import { applyChanges, ownFile } from "./changes";
import { describeChanges } from "./describe-changes";
import { diagnose } from "./diagnose";
import { nextConfig, planConnect, planDisconnect, removeInstalled } from "./plan";
import { rateRemoteTask } from "./rate-task";
import { installedFolder, nodeCommand, shellQuote } from "./setup";

const agent = {
  ...claudeCodeAgent,
  connect: (setup) => claudeCodeAgent.connect({ ...setup, bundle: () => "// the hook" }),
};

function openMachine(text?: string | Buffer) {
  const machine = { home: emptyHome(), environment: {} };
  const settings = join(machine.home, ".claude", "settings.json");
  mkdirSync(join(settings, ".."));
  if (text !== undefined) writeFileSync(settings, text);
  const plan = (given = {}) => planConnect(machine, [agent], nextConfig(machine, given, "http://default"));
  return {
    machine,
    settings,
    plan,
    profile: () => readProfile(personalFolder(machine.home)),
    read: () => (existsSync(settings) ? readFileSync(settings, "utf8") : undefined),
    connect: (given = {}) => applyChanges(plan(given)),
    disconnect() {
      applyChanges(planDisconnect(machine, [agent], []));
      removeInstalled(machine, [agent]);
    },
  };
}

const OWN = { env: { TOKEN: "MARKER" }, enabledPlugins: { "a@b": true }, hooks: { Stop: [] }, note: "表 $&" };

test.each([
  undefined,
  "",
  "{}",
  JSON.stringify(OWN),
  `\uFEFF${JSON.stringify(OWN, null, "\t").replaceAll("\n", "\r\n")}\r\n\r\n`,
])("settings of %j are kept, a repeat changes nothing, and disconnect restores them", (text) => {
  const { machine, plan, read, connect, disconnect } = openMachine(text);
  expect(describeChanges(plan({ key: "MARKER" }), machine.home)).not.toContain("MARKER");
  connect({ key: "sw-key" });
  const settings = JSON.parse(read().trim());
  expect(settings).toMatchObject(JSON.parse(text?.trim() || "{}"));
  expect(settings.enabledPlugins["skillwatch@skillwatch-local"]).toBe(true);
  expect(plan()).toEqual([]);
  connect({ ask_rate: 0 });
  disconnect();
  expect(read()).toBe(text);
  expect(everythingIn(join(machine.home, ".skillwatch")).trim()).toBe("");
});

test("what the user changed after connect stays after disconnect", () => {
  const { settings, read, connect, disconnect } = openMachine(JSON.stringify(OWN));
  connect();
  const edited = JSON.parse(read());
  edited.enabledPlugins["skillwatch@skillwatch-local"] = false;
  writeFileSync(settings, JSON.stringify({ ...edited, model: "opus" }));
  connect();
  disconnect();
  expect(JSON.parse(read())).toEqual({ ...OWN, model: "opus" });
});

test.each([
  ['{\n"env": {"TOKEN": "MARKER"},\n}', /not valid JSON \(line 3/],
  ["// MARKER\n{}", /not valid JSON \(line 1/],
  ["[]", /must hold a JSON object/],
  ['{"enabledPlugins": []}', /"enabledPlugins" must be an object/],
  ['{"enabledPlugins": {}, "enabledPlugins": {}}', /appears twice/],
  [Buffer.from("\uFEFF{}", "utf16le"), /not saved as UTF-8/],
])("settings of %j are refused by their cause, and nothing is written", (text, cause) => {
  const { machine, settings, connect } = openMachine(text);
  expect(connect).toThrow(cause);
  expect(connect).not.toThrow("MARKER");
  expect(readFileSync(settings)).toEqual(Buffer.from(text));
  expect(existsSync(join(machine.home, ".skillwatch"))).toBe(false);
});

test("a link stays a link, and a file keeps its mode", () => {
  const { machine, settings, connect } = openMachine();
  const real = join(machine.home, "dotfiles.json");
  writeFileSync(real, "{}", { mode: 0o640 });
  symlinkSync("../dotfiles.json", settings);
  connect();
  expect(lstatSync(settings).isSymbolicLink()).toBe(true);
  expect(readFileSync(real, "utf8")).toContain("skillwatch-local");
  expect(statSync(real).mode & 0o777).toBe(0o640);
});

test("a file that changed since it was shown, or one that cannot be written, leaves all as it was", () => {
  const { machine, settings, plan, read } = openMachine("{}");
  const shown = plan();
  writeFileSync(settings, "{ }");
  expect(() => applyChanges(shown)).toThrow("changed meanwhile");
  const blocker = join(machine.home, "blocker");
  const doomed = [ownFile(settings, "new"), ownFile(blocker, ""), ownFile(join(blocker, "file"), "")];
  expect(() => applyChanges(doomed)).toThrow("Nothing was changed");
  expect([read(), existsSync(blocker)]).toEqual(["{ }", false]);
});

test("the key is private, goes to no other server, and leaves with disconnect; a pseudonym stays", () => {
  const { profile, connect, disconnect } = openMachine();
  connect({ url: "http://a", key: "sw-key", pseudonym: true });
  chmodSync(configFile(profile().folder), 0o644);
  connect();
  expect(profile().config).toMatchObject({ url: "http://a", key: "sw-key", pseudonym: true });
  expect(statSync(configFile(profile().folder)).mode & 0o777).toBe(0o600);
  connect({ url: "http://b" });
  expect(profile().config.key).toBeUndefined();
  connect({ key: "sw-other" });
  disconnect();
  expect(profile().config.pseudonym).toBe(true);
  expect(profile().config.key).toBeUndefined();
});

test("a hook's command takes odd paths, falls back to the PATH, and is silent with no Node.js", () => {
  const home = emptyHome();
  const script = join(home, "it's $HOME `id`.cjs");
  writeFileSync(script, 'console.log("ran")');
  const run = (node: string, PATH: string) =>
    execFileSync("/bin/sh", ["-c", `exec 2>&1; ${nodeCommand(shellQuote(script), node)}`], {
      env: { PATH },
      encoding: "utf8",
    });
  expect(run(process.execPath, home)).toBe("ran\n");
  expect(run(join(home, "gone"), join(process.execPath, ".."))).toBe("ran\n");
  expect(run(join(home, "gone"), home)).toBe("");
});

async function openServer(home: string) {
  const server = await startServer({ dataDir: join(home, "data"), port: 0, pages: "none" });
  onTestFinished(() => server.close());
  return server;
}

test("doctor names each fault, with its fix", async () => {
  const { machine, settings, read, profile, connect } = openMachine();
  async function faults() {
    const checks = (await diagnose(machine, [agent])).filter(({ status }) => status !== "ok");
    expect(checks.every(({ fix }) => fix)).toBe(true);
    return checks.map(({ status, message }) => `${status}: ${message}`).join("\n");
  }
  expect(await faults()).toMatch(/^problem: No agent is connected/);
  connect({ url: (await openServer(machine.home)).url });
  expect(await faults()).toBe("warning: Nothing has been sent yet.");

  const script = join(installedFolder(machine, agent.name), "skillwatch/hooks/hook.cjs");
  writeFileSync(script, "// an older one");
  expect(await faults()).toContain("warning: Claude Code: the collector differs");
  rmSync(script);
  expect(await faults()).toMatch(/problem: .*hook\.cjs is missing/);

  connect({ url: (await openSink()).url });
  writeFileSync(settings, JSON.stringify({ ...JSON.parse(read()), disableAllHooks: true }));
  spoolEvents(profile(), [{ type: "task.started" }]);
  const file = configFile(profile().folder);
  writeFileSync(file, JSON.stringify({ ...profile().config, node: join(machine.home, "gone") }));
  machine.environment.PATH = machine.home;
  expect(await faults()).toMatch(
    /turned off[\s\S]*no Node\.js[\s\S]*Cannot reach[\s\S]*Holds 1 event \(1 KB\)/,
  );
  writeFileSync(file, "{");
  expect(await faults()).toMatch(/config\.json is damaged/);
});

test("a task that only the server knows can be rated, and a mistyped id makes no task", async () => {
  const { url } = await openServer(emptyHome());
  const body = JSON.stringify({ type: "task.started", session_id: "s", task_id: "a/b" });
  await fetch(`${url}/api/v1/events`, { method: "POST", body });
  await expect(rateRemoteTask({ url }, "typo", { rating: "bad" })).rejects.toThrow("Nothing was rated");
  await rateRemoteTask({ url }, "a/b", { rating: "bad" });
  const { items } = await (await fetch(`${url}/api/v1/tasks`)).json();
  expect(items).toMatchObject([{ task_id: "a/b", rating: "bad" }]);
});
