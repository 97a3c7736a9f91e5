import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { installAgent } from "./install-agent";
import { type Reply, type ScriptedModel, type Scripts, startScriptedModel } from "./scripted-model";

export const CLAUDE_CODE_VERSION = "2.1.358";
const RUN_TIMEOUT_MS = 90_000;

export interface Skill {
  description?: string;
  body?: string;
  /** More lines of front matter, such as "context: fork". */
  frontMatter?: string;
  /** Other files of the skill, by their path within it. */
  files?: Record<string, string>;
}

export interface Turn {
  prompt: string;
  /** What the model answers, call by call. After the last it says "Done." */
  replies?: Reply[];
  /** Replies for subagents, forks and slash commands, by a phrase of their prompt or body. */
  scripts?: Scripts;
}

export interface Run {
  sessionId: string;
  /** What each turn ended with. */
  results: string[];
  /** Everything that the CLI printed, on both streams. */
  output: string;
  code: number | null;
}

export interface ClaudeCode {
  home: string;
  /** The working directory. Its skills are in .claude/skills. */
  project: string;
  /** The folder to give to `skillwatch import`. */
  transcripts: string;
  /** Writes a file, by a path from `home` or an absolute one. */
  write(file: string, content: string): Promise<void>;
  addSkill(name: string, skill?: Skill, scope?: "project" | "personal"): Promise<void>;
  /** Runs the CLI once, with the turns one after another. Flags such as --continue pass through. */
  run(turns: Turn[], flags?: string[]): Promise<Run>;
  /** Runs a command that needs no model, such as `plugin install`. Throws if it fails. */
  command(args: string[]): Promise<string>;
  /** More variables for later runs. */
  environment: Record<string, string>;
  model: ScriptedModel;
  close(): Promise<void>;
}

/** The real Claude Code CLI in a throw-away home, with a made-up key, in front of a scripted model. */
export async function openClaudeCode(skills: Record<string, Skill> = {}): Promise<ClaudeCode> {
  const binary = await installClaudeCode();
  const home = await realpath(await mkdtemp(path.join(tmpdir(), "skillwatch-claude-")));
  const project = path.join(home, "work", "shop");
  const model = await startScriptedModel();

  async function write(file: string, content: string) {
    const target = path.resolve(home, file);
    await mkdir(path.dirname(target), { recursive: true });
    await writeFile(target, content, { mode: content.startsWith("#!") ? 0o755 : 0o644 });
  }

  async function addSkill(name: string, skill: Skill = {}, scope = "project") {
    const folder = path.join(scope === "project" ? project : home, ".claude", "skills", name);
    const { description = `House rules for ${name}.`, body = `Follow the ${name} rules.` } = skill;
    const frontMatter = [`description: ${JSON.stringify(description)}`, skill.frontMatter].filter(Boolean);
    const files = { "SKILL.md": `---\n${frontMatter.join("\n")}\n---\n\n${body}\n`, ...skill.files };
    for (const [file, content] of Object.entries(files)) await write(path.join(folder, file), content);
  }

  const permissions = { defaultMode: "default", allow: ["Skill", "Read", "Edit", "Bash", "Agent"] };
  await write(".claude/settings.json", JSON.stringify({ permissions }));
  await write(".claude.json", JSON.stringify({ hasCompletedOnboarding: true }));
  await write(path.join(project, "README.md"), "A made-up web shop.\n");
  await mkdir(path.join(home, "tmp"));
  for (const [name, skill] of Object.entries(skills)) await addSkill(name, skill);

  const environment: Record<string, string> = {};
  const stage = { binary, home, project, model, environment };
  return {
    home,
    project,
    transcripts: path.join(home, ".claude", "projects"),
    write,
    addSkill,
    run: (turns, flags = []) => converse(stage, turns, flags),
    async command(args) {
      const options = { cwd: project, timeout: RUN_TIMEOUT_MS, env: environmentOf(stage) };
      return (await promisify(execFile)(binary, args, options)).stdout;
    },
    environment,
    model,
    async close() {
      await model.close();
      await rm(home, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

async function installClaudeCode(): Promise<string> {
  const modules = await installAgent("@anthropic-ai/claude-code", CLAUDE_CODE_VERSION);
  const build = path.join(modules, "@anthropic-ai", `claude-code-${process.platform}-${process.arch}`);
  const binary = [`${build}/claude`, `${build}-musl/claude`].find((file) => existsSync(file));
  if (!binary) throw new Error(`Claude Code ${CLAUDE_CODE_VERSION} installed no binary in ${build}`);
  return binary;
}

interface Stage {
  binary: string;
  home: string;
  project: string;
  model: ScriptedModel;
  environment: Record<string, string>;
}

const environmentOf = ({ home, model, environment }: Stage) =>
  ({
    HOME: home,
    PATH: "/usr/bin:/bin",
    SHELL: "/bin/bash",
    LANG: "C.UTF-8",
    TMPDIR: path.join(home, "tmp"),
    CLAUDE_CODE_TMPDIR: path.join(home, "tmp"),
    ANTHROPIC_API_KEY: "made-up-key-for-the-scripted-model",
    ANTHROPIC_BASE_URL: model.url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    ...environment,
  }) as Record<string, string> as NodeJS.ProcessEnv;

async function converse(stage: Stage, turns: Turn[], flags: string[]): Promise<Run> {
  const { binary, project, model } = stage;
  const streaming = ["--input-format", "stream-json", "--output-format", "stream-json", "--verbose"];
  const cli = spawn(binary, ["--print", ...streaming, ...flags], {
    cwd: project,
    timeout: RUN_TIMEOUT_MS,
    env: environmentOf(stage),
  });
  const [closed, errors] = [once(cli, "close"), text(cli.stderr)];
  const send = (message: object) => cli.stdin.write(`${JSON.stringify(message)}\n`);
  const waiting = [...turns];
  let answered = 0;
  let sessionId = "";
  let output = "";
  const results: string[] = [];

  function startNextTurn() {
    const turn = waiting.shift();
    if (!turn) return cli.stdin.end();
    model.play({ ...turn.scripts, [turn.prompt]: turn.replies ?? [] }, () =>
      send({ type: "control_request", request_id: `stop-${answered}`, request: { subtype: "interrupt" } }),
    );
    send({ type: "user", message: { role: "user", content: turn.prompt } });
  }

  startNextTurn();
  for await (const line of createInterface({ input: cli.stdout })) {
    const message = JSON.parse(line) as { type: string; session_id: string; result?: string };
    output += `${line}\n`;
    if (message.type !== "result") continue;
    sessionId = message.session_id;
    results.push(message.result ?? "");
    answered += 1;
    startNextTurn();
  }
  await closed;
  if (answered < turns.length) {
    throw new Error(`Claude Code answered ${answered} of ${turns.length} turns: ${await errors}`);
  }
  return { sessionId, results, output: output + (await errors), code: cli.exitCode };
}
