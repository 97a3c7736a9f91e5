import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export interface CliOptions {
  /** Its HOME and working folder. Default: an empty folder that is removed afterwards. */
  home?: string;
  cwd?: string;
  env?: Record<string, string>;
  /** An installed `skillwatch`. Default: this checkout's build. */
  bin?: string;
}

export interface CliResult {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** Starts the CLI with nothing of this machine's environment, so it can't touch real sessions or data. */
export function spawnCli(args: string[], options: CliOptions = {}) {
  const home = options.home ?? mkdtempSync(join(tmpdir(), "skillwatch-home-"));
  const child = spawn(
    options.bin ?? process.execPath,
    options.bin ? args : [join(ROOT, "dist/cli.mjs"), ...args],
    {
      cwd: options.cwd ?? home,
      env: { HOME: home, TMPDIR: home, PATH: dirname(process.execPath), ...options.env } as Record<
        string,
        string
      > as NodeJS.ProcessEnv,
      stdio: ["ignore", "pipe", "pipe"],
    },
  );
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  const ended = new Promise<CliResult>((resolve, reject) => {
    child.on("error", reject).on("close", (code) => resolve({ code, ...output }));
  }).finally(() => {
    if (!options.home) rmSync(home, { recursive: true, force: true });
  });
  return { child, output, ended };
}

/** Runs a command to its end. A failure is a result, not an exception: check `code`. */
export const runCli = (args: string[], options?: CliOptions): Promise<CliResult> =>
  spawnCli(args, options).ended;
