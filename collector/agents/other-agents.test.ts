import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { applyChanges, isNeeded } from "../connect/changes";
import { readSettings } from "../connect/json-settings";
import { setupOf } from "../connect/setup";
import { codexAgent } from "./codex";
import { onHook as onCodexHook } from "./codex/on-hook";
import { geminiAgent } from "./gemini";
import { opencodeAgent } from "./opencode";

let home: string;
beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), "skillwatch-agents-"));
});
afterEach(() => rmSync(home, { recursive: true, force: true }));

const setup = (agent, node = "/opt/node", environment = {}) => ({
  ...setupOf({ home, environment }, agent.name, node),
  bundle: () => "// built",
});
const connect = (agent, node?: string) => applyChanges(agent.connect(setup(agent, node)));
const disconnect = (agent) => applyChanges(agent.disconnect(setup(agent)).filter(isNeeded));
const faults = (agent) =>
  agent
    .check(setup(agent))
    .map(({ message }) => message)
    .join();

function write(name: string, text: string) {
  mkdirSync(dirname(join(home, name)), { recursive: true });
  writeFileSync(join(home, name), text);
  return join(home, name);
}

const THEIRS = { hooks: [{ type: "command", command: "say done" }] };

test.each([
  [codexAgent, ".codex/hooks.json", "Stop"],
  [geminiAgent, ".gemini/settings.json", "AfterAgent"],
])(
  "$0.name keeps the user's hook first, has one of ours after any number of runs, and takes only that out",
  (agent, name, event) => {
    const path = write(name, JSON.stringify({ hooks: { [event]: [THEIRS] } }));
    connect(agent, "/old/node");
    connect(agent);
    expect(agent.connect(setup(agent)).filter(isNeeded)).toEqual([]);
    expect(readSettings(path).hooks[event]).toMatchObject([
      THEIRS,
      { hooks: [{ command: expect.stringContaining("/opt/node") }] },
    ]);
    disconnect(agent);
    expect(readSettings(path)).toEqual({ hooks: { [event]: [THEIRS] } });
  },
);

test("Gemini CLI's comments stay, and a hook that is turned off is a problem", () => {
  const path = write(
    ".gemini/settings.json",
    '{\r\n  // Mine.\r\n  "hooksConfig": { "disabled": ["skillwatch"] }\r\n}\r\n',
  );
  connect(geminiAgent);
  expect(readFileSync(path, "utf8")).toContain("// Mine.\r\n");
  expect(faults(geminiAgent)).toMatch(/turned off/);
});

test("hooks of the wrong shape are refused by name", () => {
  write(".codex/hooks.json", '{"hooks":{"Stop":{}}}');
  expect(() => connect(codexAgent)).toThrow(/"hooks.Stop" must be a list/);
});

test("Codex's trust is read, and never written", () => {
  connect(codexAgent);
  expect(existsSync(join(home, ".codex/config.toml"))).toBe(false);
  expect(faults(codexAgent)).toMatch(/not trusted.*Stop, SubagentStop, Interrupt, SessionEnd/);
  const trust = ["session_start", "stop", "subagent_stop", "interrupt", "session_end"]
    .map(
      (event) =>
        `[hooks.state.'${join(home, ".codex/hooks.json")}:${event}:0:0']\ntrusted_hash = "sha256:1"\n`,
    )
    .join("");
  for (const [config, fault] of [
    [trust, /^$/],
    [`\uFEFF${trust.replaceAll("\n", "\r\n")}`, /^$/],
    [`${trust}enabled = false`, /\(SessionEnd\)/],
    [`features.hooks = false\n${trust}`, /all hooks are turned off/],
    ["\n[features", /not valid TOML \(line 2\)/],
  ]) {
    write(".codex/config.toml", config);
    expect(faults(codexAgent)).toMatch(fault);
  }
});

test("each agent's variable moves its settings", () => {
  const environment = {
    CODEX_HOME: join(home, "a"),
    GEMINI_CLI_HOME: join(home, "b"),
    XDG_CONFIG_HOME: join(home, "c"),
  };
  const paths = [codexAgent, geminiAgent, opencodeAgent].map(
    (agent) => agent.connect(setup(agent, "node", environment)).at(-1).path,
  );
  expect(paths).toEqual(
    ["a/hooks.json", "b/.gemini/settings.json", "c/opencode/plugins/skillwatch.js"].map((it) =>
      join(home, it),
    ),
  );
});

test("another plugin of our name is neither replaced nor removed", () => {
  const path = write(".config/opencode/plugins/skillwatch.js", "// Mine.");
  expect(() => connect(opencodeAgent)).toThrow(/another plugin/);
  disconnect(opencodeAgent);
  expect(readFileSync(path, "utf8")).toBe("// Mine.");
});

test("Codex asks for a rating in its terminal UI alone, and signals no text", () => {
  const signals = [];
  const hook = {
    signal: (signal) => signals.push(signal),
    question: (command = "the default") => `Try ${command}`,
  };
  const stop = (source: string, more = {}) => {
    const transcript_path = write("rollout.jsonl", JSON.stringify({ payload: { source } }));
    return onCodexHook(
      {
        hook_event_name: "Stop",
        session_id: "s",
        transcript_path,
        last_assistant_message: "marker",
        ...more,
      },
      hook,
    );
  };
  expect([
    stop("cli"),
    stop("exec"),
    stop("cli", { hook_event_name: "SubagentStop", agent_id: "a" }),
  ]).toEqual([{ systemMessage: "Try the default" }, undefined, undefined]);
  expect(signals.map(({ session }) => session)).toEqual(["s", "s", "a"]);
  expect(JSON.stringify(signals)).not.toContain("marker");
});
