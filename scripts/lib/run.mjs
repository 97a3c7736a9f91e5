import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** @typedef {readonly [program: string, ...args: string[]]} Command */

/**
 * @typedef {object} RunOptions
 * @property {string} [cwd]
 * @property {Record<string, string | undefined>} [env] Added to ours. Undefined removes a variable.
 * @property {"stderr" | "inherit" | "capture"} [output] The default, stderr, keeps stdout for the real command.
 * @property {number} [timeout]
 */

/** @type {Set<import("node:child_process").ChildProcess>} */
const running = new Set();

/** @param {NodeJS.Signals} signal */
function stopWithChildren(signal) {
  for (const child of running) child.kill(signal);
  process.exit(signal === "SIGINT" ? 130 : 143);
}

/** @param {"on" | "off"} action */
function listenForSignals(action) {
  for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM"]))
    process[action](signal, stopWithChildren);
}

/**
 * Runs a command to its end, and stops it if we are stopped.
 * @param {Command} command
 * @param {RunOptions} [options]
 * @returns {Promise<{ ok: boolean, output: string }>}
 */
export function attempt([program, ...args], { cwd = ROOT, env, output = "stderr", timeout } = {}) {
  const target = /** @type {const} */ ({ stderr: 2, inherit: "inherit", capture: "pipe" })[output];
  const child = spawn(program, args, {
    cwd,
    timeout,
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1", ...env },
    stdio: ["ignore", target, target],
  });
  if (running.size === 0) listenForSignals("on");
  running.add(child);

  let text = "";
  /** @param {unknown} piece */
  const collect = (piece) => {
    text += piece;
  };
  for (const stream of [child.stdout, child.stderr]) stream?.setEncoding("utf8").on("data", collect);
  return new Promise((resolve) => {
    child.on("error", collect).on("close", (code) => {
      running.delete(child);
      if (running.size === 0) listenForSignals("off");
      resolve({ ok: code === 0, output: text });
    });
  });
}

/**
 * Like `attempt`, but a failure throws. Answers what was captured.
 * @param {string} what The subject of "… failed".
 * @param {Command} command
 * @param {RunOptions} [options]
 */
export async function run(what, command, options) {
  const { ok, output } = await attempt(command, options);
  if (!ok) throw new Error(`${output}\n${what} failed.`.trim());
  return output;
}

/**
 * The npm that started us, under the Node that runs us.
 * @param {string[]} args
 * @returns {Command}
 */
export function npm(...args) {
  const script = process.env.npm_execpath;
  return script?.endsWith("npm-cli.js") ? [process.execPath, script, ...args] : ["npm", ...args];
}

/**
 * A program of an installed package, with no need for a shell or PATH.
 * @param {string} packageName
 * @param {string} program
 * @param {string[]} args
 * @returns {Command}
 */
export function tool(packageName, program, ...args) {
  const folder = join(ROOT, "node_modules", packageName);
  const { bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  return [process.execPath, join(folder, typeof bin === "string" ? bin : bin[program]), ...args];
}

/**
 * Ends a script with the reason, and no stack trace.
 * @param {unknown} error
 * @returns {never}
 */
export function fail(error) {
  console.error(error instanceof Error ? error.message : error);
  for (const child of running) child.kill();
  process.exit(1);
}
