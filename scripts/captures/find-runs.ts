import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";

/** A turn of a capture's expected.json: what its script did, not what a channel showed. */
export interface Turn {
  prompt: string;
  loads: { skill: string; trigger: string; agent?: string; forked?: true }[];
  errors: { skill: string; kind: string; exit_code?: number }[];
  files_read?: string[];
  resources?: { skill: string; file: string }[];
  model_requests?: { input_tokens: number; side_request?: true }[];
  builtin?: true;
  blocked_by_hook?: true;
  ends_in_background?: true;
  survey_response?: string;
}

export interface OtlpRequest {
  path: string;
  headers: Record<string, string>;
  body: Buffer;
}

/** One session of a real agent, as each channel recorded it. */
export interface Run {
  name: string;
  agent: string;
  turns: Turn[];
  sessionFiles: string;
  requests: OtlpRequest[];
}

/** Every run under a folder. Packed ones are unpacked into `scratch`. */
export function findRuns(folder: string, scratch: string): Run[] {
  const truth = join(folder, "expected.json");
  if (!existsSync(truth)) {
    const entries = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
    return entries
      .map(({ name }) => name)
      .sort()
      .flatMap((name) => findRuns(join(folder, name), scratch));
  }
  const { agent = "claude-code", turns, runs } = JSON.parse(readFileSync(truth, "utf8"));
  const name = `${agent}/${basename(folder)}`;
  if (!runs) return [readRun(folder, { name, agent, turns })];
  return Object.keys(runs).map((run) =>
    readRun(unpacked(folder, run, scratch), { name: `${name}/${run}`, agent, turns }),
  );
}

function unpacked(capture: string, run: string, scratch: string): string {
  if (existsSync(join(capture, run))) return join(capture, run);
  const folder = mkdtempSync(join(scratch, "run-"));
  execFileSync("tar", ["-xzf", join(capture, `${run}.tar.gz`), "-C", folder]);
  return join(folder, run);
}

function readRun(folder: string, script: Pick<Run, "name" | "agent" | "turns">): Run {
  const index = readFileSync(join(folder, "otlp", "index.jsonl"), "utf8")
    .trim()
    .split("\n");
  const requests = index.flatMap((line) => {
    const { file, path, headers } = JSON.parse(line);
    if (!file) return [];
    const kept = Object.entries<string>(headers).filter(([name]) => /^content-(?:type|encoding)$/.test(name));
    return { path, headers: Object.fromEntries(kept), body: readFileSync(join(folder, "otlp", file)) };
  });
  const sessionFiles = join(folder, existsSync(join(folder, "projects")) ? "projects" : "session");
  return { ...script, sessionFiles, requests };
}
