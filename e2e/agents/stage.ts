import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";
import { type Call, type Step, startWireModel, type Wire } from "./wire-model";

const RUN_TIMEOUT_MS = 180_000;

export interface Place {
  home: string;
  project: string;
  modelUrl: string;
}

export interface Turn {
  prompt: string;
  /** A skill that the user names, in the agent's own way. */
  named?: string;
  steps?: Step[];
  subagent?: Step[];
  /** Default: a new session. */
  session?: "resume" | "fork";
}

/** How to run one real agent. */
export interface Driver {
  name: string;
  wire: Wire;
  /** Installs it. Returns its command, and folders that it needs on the PATH. */
  install(): Promise<{ command: string[]; path?: string[] }>;
  /** Files by their path from the home folder. They turn off all of its other traffic. */
  settings(place: Place): Record<string, string>;
  environment(place: Place): Record<string, string>;
  argumentsOf(turn: Turn, place: Place): string[];
  load(skill: { name: string; folder: string }): Call;
  shell(command: string): Call;
  /** What the user must do after `connect`. */
  afterConnect?(stage: Stage): Promise<void>;
}

export type Stage = Awaited<ReturnType<typeof openStage>>;

/** A real agent in a throw-away home, with a made-up key, in front of a scripted model. */
export async function openStage(driver: Driver) {
  const installed = await driver.install();
  const home = await realpath(await mkdtemp(path.join(tmpdir(), `skillwatch-${driver.name}-`)));
  const project = path.join(home, "work", "shop");
  const model = await startWireModel(driver.wire);
  const place = { home, project, modelUrl: model.url };
  const environment = {
    HOME: home,
    PWD: project,
    SHELL: "/bin/bash",
    LANG: "C.UTF-8",
    TMPDIR: path.join(home, "tmp"),
    PATH: [...(installed.path ?? []), "/usr/bin", "/bin"].join(":"),
    ...driver.environment(place),
  } as Record<string, string> as NodeJS.ProcessEnv;

  async function write(file: string, content: string) {
    const target = path.resolve(home, file);
    await mkdir(path.dirname(target), { recursive: true });
    await writeFile(target, content, { mode: content.startsWith("#!") ? 0o755 : 0o644 });
  }

  function start(words: string[]) {
    const [program = "", ...first] = installed.command;
    return spawn(program, [...first, ...words], { cwd: project, env: environment, timeout: RUN_TIMEOUT_MS });
  }

  await mkdir(path.join(home, "tmp"));
  await write(path.join(project, "README.md"), "A made-up web shop.\n");
  execFileSync("git", ["init", "--quiet"], { cwd: project, env: environment, stdio: "ignore" });
  for (const [file, content] of Object.entries(driver.settings(place))) await write(file, content);

  return {
    ...place,
    command: installed.command,
    environment,
    model,
    write,
    start,

    async addSkill(name: string, files: Record<string, string> = {}, folderName = name) {
      const folder = path.join(project, ".agents", "skills", folderName);
      const body = `Follow the ${name} rules.\n`;
      const skillFile = `---\nname: ${name}\ndescription: House rules for ${name}.\n---\n\n${body}`;
      for (const [file, content] of Object.entries({ "SKILL.md": skillFile, ...files })) {
        await write(path.join(folder, file), content);
      }
      return { name, folder, body };
    },

    /** Runs the agent headless, for one turn. */
    async run(turn: Turn) {
      const agent = start(driver.argumentsOf(turn, place));
      const script = { main: [...(turn.steps ?? [])], subagent: [...(turn.subagent ?? [])] };
      model.play({ ...script, onInterrupt: () => agent.kill("SIGINT") });
      agent.stdin.end();
      const [[code], stdout, stderr] = await Promise.all([
        once(agent, "close"),
        text(agent.stdout),
        text(agent.stderr),
      ]);
      return {
        code: code as number | null,
        stdout,
        stderr,
        unplayed: script.main.length + script.subagent.length,
      };
    },

    async close() {
      await model.close();
      await rm(home, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
