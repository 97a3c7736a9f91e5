import { spawn } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildClient } from "../../../scripts/lib/build-client.mjs";
import { ROOT } from "../../../scripts/lib/run.mjs";

const STUCK_MS = 60_000;

/** An app's folder whose only package is this one: its real package.json, and the client as it is built. */
export async function installClient() {
  const folder = mkdtempSync(join(tmpdir(), "skillwatch-host-"));
  const installed = join(folder, "node_modules/skillwatch");
  mkdirSync(installed, { recursive: true });
  copyFileSync(join(ROOT, "package.json"), join(installed, "package.json"));
  await buildClient(join(installed, "dist/client"));

  function write(name: string, text: string): string {
    mkdirSync(join(folder, name, ".."), { recursive: true });
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  }

  function start(program: string, args: string[], env = {}) {
    const child = spawn(program, args, { cwd: folder, env, timeout: STUCK_MS, killSignal: "SIGKILL" });
    const output = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"]) child[stream].on("data", (text) => (output[stream] += text));
    const ended = new Promise((resolve, reject) => {
      child.on("error", reject).on("close", (code, signal) => resolve({ code, signal, ...output }));
    });
    return { child, ended };
  }

  return { folder, write, start, remove: () => rmSync(folder, { recursive: true, force: true }) };
}
