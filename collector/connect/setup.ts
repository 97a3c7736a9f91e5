import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Machine, Setup } from "../agents/agent";
import { collectorFolder } from "../hook/profile";

export const thisMachine = (): Machine => ({ home: homedir(), environment: process.env });

export const installedFolder = ({ home }: Machine, agent: string) =>
  join(collectorFolder(home), "installed", agent);

export const shellQuote = (word: string) => `'${word.replaceAll("'", `'\\''`)}'`;

/** `script` is already quoted. A version manager can remove `node`, and a desktop app may have none on its PATH. */
export function nodeCommand(script: string, node?: string): string {
  const quietly = `${script} 2>/dev/null || true`;
  return node ? `n=${shellQuote(node)}; [ -x "$n" ] || n=node; "$n" ${quietly}` : `node ${quietly}`;
}

/** From the package's build, whether this runs in it or from source. */
export function readBundle(agent: string, name: string): string {
  for (let folder = fileURLToPath(import.meta.url); folder !== dirname(folder); folder = dirname(folder)) {
    const path = join(dirname(folder), "dist", "collectors", agent, name);
    if (existsSync(path)) return readFileSync(path, "utf8");
  }
  throw new Error(
    `The collector for ${agent} is not built. Run "npm run build", or install Skillwatch again.`,
  );
}

export const setupOf = (machine: Machine, agent: string, node?: string): Setup => ({
  ...machine,
  folder: installedFolder(machine, agent),
  node,
  bundle: (name) => readBundle(agent, name),
  command: (script) => nodeCommand(shellQuote(script), node),
});
