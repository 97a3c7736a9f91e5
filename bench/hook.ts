// What Claude Code's hook adds to a bare `node -e ''`: npx tsx bench/hook.ts [ROUNDS] [MEGABYTES]

import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { installedFolder } from "@/collector/connect/setup";
import { lettersOf, workerLock } from "@/collector/hook/inbox";
import { isHeld } from "@/collector/hook/lock";
import { personalFolder, readProfile } from "@/collector/hook/profile";
import { readRecord } from "@/collector/hook/session-record";
import { startServer } from "@/server/start";
import { median } from "./middle";

const GOAL_MS = 50;
const [rounds = 20, megabytes = 200] = process.argv.slice(2).map(Number);
const fromRoot = (path: string) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const samples = fromRoot("ingest/formats/claude-code/fixtures/captures/script-fails/transcripts");
const sample = readFileSync(join(samples, readdirSync(samples)[0] ?? ""), "utf8");
const output = `${JSON.stringify({ type: "progress", text: "a line of a tool's output\n".repeat(5_000) })}\n`;

const home = mkdtempSync(join(tmpdir(), "skillwatch-bench-"));
const env = { HOME: home, PATH: process.env.PATH, CLAUDE_CODE_SESSION_ATTENDED: "1" } as Record<
  string,
  string
>;
const options = { env: env as NodeJS.ProcessEnv, encoding: "utf8" } as const;
const fileOf = (session: string) => join(home, `${session}.jsonl`);
let tasks = 0;

function addTask(session: string): number {
  const task = sample
    .replace(/("(?:uuid|promptId|turnPromptId|id|tool_use_id|sourceToolUseID)":"[^"]+)/g, `$1-${tasks}`)
    .replace(/(?<="sessionId":")[^"]+/g, session)
    .replace(/(?<="timestamp":")[^"]+/g, new Date().toISOString());
  tasks += 1;
  appendFileSync(fileOf(session), task + output);
  return task.length + output.length;
}

/** Bash times the process that the agent waits for, and not the worker that it leaves behind. */
function time(command: string, input = ""): [wall: number, cpu: number] {
  const script = `TIMEFORMAT="%3R %3U %3S"; time sh -c "$0"`;
  const { stderr } = spawnSync("bash", ["-c", script, command], { ...options, input });
  const [wall = Number.NaN, user = 0, system = 0] = stderr.split(" ").map((it) => Number(it) * 1000);
  return [wall, user + system];
}

/** The run that other work disturbed least. */
const quickest = (runs: number[][]) => Math.min(...runs.map(([wall = Number.NaN]) => wall));

// A port of our own that is closed again: the hook must be as quick with the server down.
const server = await startServer({ dataDir: join(home, "data"), port: 0, pages: "none" });
await server.close();

try {
  const connect = ["connect", "claude-code", "--url", server.url, "--ask-rate", "1", "--yes"];
  execFileSync(process.execPath, [fromRoot("dist/cli.mjs"), ...connect], options);
  const profile = readProfile(personalFolder(home));
  if (!profile) throw new Error("connect saved no settings.");
  const station = { profile, agent: "claude-code" };
  env.CLAUDE_PLUGIN_ROOT = join(installedFolder({ home, environment: env }, station.agent), "skillwatch");
  const { hooks } = JSON.parse(readFileSync(join(env.CLAUDE_PLUGIN_ROOT, "hooks/hooks.json"), "utf8"));
  const hook = (session: string, event: object) =>
    time(
      hooks.Stop[0].hooks[0].command,
      JSON.stringify({ session_id: session, transcript_path: fileOf(session), cwd: home, ...event }),
    );
  const atRest = async () => {
    while (lettersOf(station).length > 0 || isHeld(workerLock(station))) await sleep(50);
  };

  const stop = { hook_event_name: "Stop" };
  const rate = {
    hook_event_name: "UserPromptExpansion",
    command_name: "skillwatch:rate",
    command_args: "good",
  };
  for (let size = 0; size < megabytes * 1024 * 1024; ) size += addTask("long");
  const started = performance.now();
  hook("long", stop);
  await atRest();
  console.log(
    `In the background, the first reading of ${megabytes} MB took ${((performance.now() - started) / 1000).toFixed(1)} s.`,
  );

  const cases = [
    { name: "Stop, short transcript", session: "short", event: stop },
    { name: `Stop, ${megabytes} MB transcript`, session: "long", event: stop },
    { name: "/rate", session: "short", event: rate },
  ].map((it) => ({ ...it, bare: [] as number[][], hooked: [] as number[][] }));
  // In turns, so that a busy machine slows both alike. Each hook has to start a worker, which is its dearest path.
  for (let round = 0; round < rounds; round++) {
    for (const { session, event, bare, hooked } of cases) {
      addTask(session);
      bare.push(time(`'${process.execPath}' -e ''; true`));
      hooked.push(hook(session, event));
      await atRest();
    }
  }
  if (readRecord(station, "short")?.tasks.length !== Math.min(200, 2 * rounds))
    throw new Error("The hook missed tasks.");

  const rows = cases.map(({ name, bare, hooked }) => {
    const over = (part: number) =>
      Math.round(median(hooked.map((run, index) => (run[part] ?? 0) - (bare[index]?.[part] ?? 0))));
    if (!(over(0) <= GOAL_MS)) process.exitCode = 1;
    const bareMs = Math.round(median(bare.map(([wall = 0]) => wall)));
    return [
      name,
      {
        "bare node, ms": bareMs,
        "more wall time, ms": over(0),
        "more CPU time, ms": over(1),
        "quickest runs, ms more": Math.round(quickest(hooked) - quickest(bare)),
      },
    ];
  });
  console.table(Object.fromEntries(rows));
  console.log(
    `Medians of ${rounds} pairs, at a load of ${loadavg()[0]?.toFixed(1)}. The goal of ${GOAL_MS} ms is ${process.exitCode ? "missed" : "met"}.`,
  );
} finally {
  rmSync(home, { recursive: true, force: true, maxRetries: 3 });
}
