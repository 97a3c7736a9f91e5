// Runs the real Codex, Gemini CLI and OpenCode against a scripted model, connected by the built CLI:
//   npm run build && npx tsx scripts/check-agents.ts [codex] [gemini] [opencode]
import type { ChildProcess } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { TaskDetail, TaskRow } from "@/core/api/tasks";
import { versionHash } from "@/core/version-hash";
import { codex } from "@/e2e/agents/codex";
import { gemini } from "@/e2e/agents/gemini";
import { opencode } from "@/e2e/agents/opencode";
import { type Driver, openStage, type Stage, type Turn } from "@/e2e/agents/stage";
import { runCli, spawnCli } from "@/e2e/support/cli";
import { type Server, startServer } from "@/e2e/support/server";
import { check as checkNow, finishChecks } from "./lib/tally";

const MARKER = "marker-7f3a9c";
const PATIENCE_MS = 60_000;
const DRIVERS = [codex, gemini, opencode];

/** Waits until `look` gives what is wanted, since a collector works in the background. */
async function check(name: string, wanted: unknown, look: () => unknown, patienceMs = 0): Promise<void> {
  let found = await look();
  for (const end = Date.now() + patienceMs; !isDeepStrictEqual(found, wanted) && Date.now() < end; ) {
    await sleep(250);
    found = await look();
  }
  checkNow(name, found, wanted);
}

const filesHolding = (text: string, ...folders: string[]) =>
  folders
    .flatMap((folder) =>
      readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)),
    )
    .filter(
      (file) => statSync(file, { throwIfNoEntry: false })?.isFile() && readFileSync(file).includes(text),
    );

const outline = ({ agent, project, outcome, prompt, loads, failures }: TaskDetail) => ({
  agent,
  project,
  outcome,
  prompt,
  loads: loads.map(({ skill, trigger, version }) => `${skill} ${trigger} ${version}`),
  failures: failures.map(({ skill, kind }) => `${skill} ${kind}`),
});

async function checkAgent(driver: Driver, stage: Stage, data: string): Promise<void> {
  const { home, project } = stage;
  const server = await openServer(data);
  const printed: string[] = [];
  async function cli(...words: string[]) {
    const result = await runCli(words, { home, cwd: project, env: { PATH: stage.environment.PATH ?? "" } });
    printed.push(result.stdout, result.stderr);
    return result;
  }
  async function work(name: string, turn: Turn) {
    const { code, stdout, stderr, unplayed } = await stage.run(turn);
    const complains = /skillwatch|hook.*(?:fail|error)/i.test((stdout + stderr).replaceAll(home, ""));
    await check(name, [0, "Done.", 0, false], () => [code, stdout.trim(), unplayed, complains]);
  }

  try {
    const notes = await stage.addSkill("release-notes", { "references/notes.md": `${MARKER}\n` });
    const csv = await stage.addSkill("csv-cleanup", {
      "scripts/check.sh": `#!/bin/sh\necho ${MARKER} >&2\nexit 3\n`,
    });
    const voice = await stage.addSkill("brand-voice", {}, "tone");
    const task = (loads: [typeof notes, string][], more = {}) => ({
      ...{ agent: driver.name, project: "shop", outcome: "success", prompt: null, failures: [] },
      loads: loads.map(([{ name, body }, trigger]) => `${name} ${trigger} ${versionHash(body)}`),
      ...more,
    });
    const outlines = async () => (await server.tasks()).map(outline);
    const settings = () =>
      Object.keys(driver.settings(stage)).map((file) => readFileSync(join(home, file), "utf8"));

    const connect = ["connect", driver.name, "--url", server.url, "--yes", "--ask-rate", "1"];
    await check("connect succeeds", 0, async () => (await cli(...connect)).code);
    await check(
      "a second connect changes nothing",
      [],
      async () => JSON.parse((await cli(...connect, "--json")).stdout).changes,
    );
    if (driver.afterConnect) {
      await check("doctor asks for the review of the hooks", true, async () =>
        (await cli("doctor")).stdout.includes("/hooks"),
      );
      await driver.afterConnect(stage);
    }

    const first = task(
      [
        [notes, "model"],
        [csv, "model"],
      ],
      { failures: ["xlsx-repair unknown", "csv-cleanup script"] },
    );
    await work("the agent works as usual", {
      prompt: `Fix the export of ${MARKER}.`,
      steps: [
        [driver.load(notes)],
        [driver.shell(`cat ${notes.folder}/references/notes.md`)],
        [driver.load({ name: "xlsx-repair", folder: join(notes.folder, "..", "xlsx-repair") })],
        [driver.load(csv)],
        [driver.shell(`sh ${csv.folder}/scripts/check.sh ${MARKER}`)],
      ],
    });
    await check("loads, their versions and failures arrive", [first], outlines, PATIENCE_MS);

    const prompt = "Polish the headline.";
    // Headless Gemini CLI leaves a named skill to the model.
    const steps = driver === gemini ? [[driver.load(voice)]] : [];
    await work("the agent resumes its session", { prompt, named: voice.name, steps, session: "resume" });
    await check("rate succeeds", 0, async () => (await cli("rate", "bad", "wrong", "tone")).code);
    const second = task([[voice, "user"]], {
      prompt: `${driver === codex ? "$" : "/"}${voice.name} ${prompt}`,
    });
    await check("a named skill and the rated prompt arrive", [first, second], outlines, PATIENCE_MS);
    await check(
      "the rating and the answer arrive",
      [
        [[], null],
        [["bad wrong tone"], "Done."],
      ],
      async () =>
        (await server.tasks()).map(({ feedback, reply }) => [
          feedback.map((it) => `${it.rating} ${it.comment}`),
          reply,
        ]),
    );
    await check("doctor finds nothing wrong", 0, async () => (await cli("doctor")).code);

    await server.stop();
    await work("with the server down, the agent is undisturbed", {
      prompt: `Announce ${MARKER}.`,
      steps: [[driver.load(notes)]],
    });
    const spool = join(home, ".skillwatch", "collector", "personal", "spool");
    await check(
      "its events wait in the spool",
      true,
      () => filesHolding("task.ended", spool).length > 0,
      PATIENCE_MS,
    );
    await check("the marker is not in the spool or the collector's files", [], () =>
      filesHolding(MARKER, join(home, ".skillwatch")),
    );
    await server.start();
    await work("the agent works with the server back", { prompt: "Say hello." });
    const all = [first, second, task([[notes, "model"]]), task([])];
    await check("the waiting events arrive", all, outlines, PATIENCE_MS);

    const before = await server.counts();
    const imported = JSON.parse((await cli("import", "--url", server.url, "--json")).stdout);
    await check("an import finds the same tasks and loads", [4, 4], () => [
      imported.events?.["task.started"],
      imported.events?.["skill.loaded"],
    ]);
    await check("and changes no count", before, server.counts);

    const linked = await stage.addSkill("linked-rules", { "check.sh": "exit 3\n" });
    const target = join(home, "library", "rules");
    mkdirSync(dirname(target));
    renameSync(linked.folder, target);
    symlinkSync(target, linked.folder);
    await work("the agent reads a linked skill by its target", {
      prompt: "Follow the rules.",
      // Where a read is not the way to load, the skill's folder is known from its load.
      steps:
        driver === codex
          ? [[driver.load({ ...linked, folder: target })]]
          : [[driver.load(linked)], [driver.shell(`sh ${target}/check.sh`)]],
    });
    const last = task([[linked, "model"]], driver === codex ? {} : { failures: ["linked-rules script"] });
    await check("and that counts", last, async () => (await outlines()).at(-1), PATIENCE_MS);

    await check("the agent's own files hold the marker", true, () =>
      filesHolding(MARKER, home).some((file) => !file.startsWith(project)),
    );
    await check("the database, the collector's files and the logs do not", [], async () => [
      ...filesHolding(MARKER, data, join(home, ".skillwatch")),
      ...[...printed, await server.log()].filter((text) => text.includes(MARKER)),
    ]);

    await check("disconnect succeeds", 0, async () => (await cli("disconnect", driver.name, "--yes")).code);
    const folders = [".codex", ".gemini", ".config"].filter((name) => readdirSync(home).includes(name));
    await check("and leaves no hook or plugin behind", [], () =>
      filesHolding("hook.cjs", ...folders.map((name) => join(home, name))).filter((file) =>
        /\.js(?:on)?$/.test(file),
      ),
    );
    // Codex adds its record of trust to its own settings.
    await check("the user's settings are as they were", true, () =>
      Object.values(driver.settings(stage)).every((text, index) => settings()[index]?.startsWith(text)),
    );
  } finally {
    await server.stop();
  }
}

/** The built server, which can be stopped and started again on its port. */
async function openServer(data: string) {
  const logs: string[] = [];
  const first = await startServer(["serve", "--no-pages", "--data", data]);
  const { url, get } = first;
  let running: Pick<Server, "stop"> | undefined = first;

  async function tasks(): Promise<TaskDetail[]> {
    const { items }: { items: TaskRow[] } = await get("/api/v1/tasks");
    return Promise.all(
      items.reverse().map((row) => get(`/api/v1/tasks/${row.task_id}?session_id=${row.session_id}`)),
    );
  }

  async function stop() {
    const ended = await running?.stop();
    running = undefined;
    if (ended) logs.push(ended.stdout, ended.stderr);
  }

  return {
    url,
    tasks,
    stop,
    async start() {
      const started = spawnCli(["serve", "--no-pages", "--data", data, "--port", new URL(url).port]);
      const child: ChildProcess = started.child;
      running = {
        stop() {
          child.kill();
          return started.ended;
        },
      };
      while (child.exitCode === null && !(await get("/api/health").catch(() => false))) await sleep(100);
      if (child.exitCode !== null)
        throw new Error(`The server did not start again: ${started.output.stderr}`);
    },
    /** Stops the server, so that all of its output is there. */
    log: () => stop().then(() => logs.join("\n")),
    async counts() {
      const { sessions, tasks: taskCount, loads, failures, feedback } = await get("/api/v1/summary");
      const usage = (await tasks()).map(({ threads, uses, in_context }) => ({
        threads,
        uses: uses.length,
        in_context,
      }));
      return {
        sessions,
        taskCount,
        loads,
        failures,
        feedback,
        usage,
        skills: (await get("/api/v1/skills")).items,
      };
    },
  };
}

const names = process.argv.slice(2);
const unknown = names.find((name) => !DRIVERS.some((driver) => driver.name === name));
if (unknown) throw new Error(`There is no agent "${unknown}" here. Name codex, gemini or opencode.`);

for (const driver of DRIVERS.filter(({ name }) => names.length === 0 || names.includes(name))) {
  console.log(driver.name);
  const stage = await openStage(driver);
  const data = mkdtempSync(join(tmpdir(), "skillwatch-data-"));
  try {
    await checkAgent(driver, stage, data);
  } finally {
    await stage.close();
    rmSync(data, { recursive: true, force: true });
  }
}
finishChecks();
