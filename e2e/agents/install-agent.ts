import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const CACHE = fileURLToPath(new URL("../../.cache/agents", import.meta.url));

/** Installs an agent's npm package once, outside this package's dependencies. Returns its node_modules. */
export async function installAgent(name: string, version: string): Promise<string> {
  const folder = path.join(CACHE, `${path.basename(name)}-${version}`);
  if (!existsSync(folder)) {
    await mkdir(CACHE, { recursive: true });
    // Staged, so that neither a cut-off install nor two at once leave half a package.
    const staging = await mkdtemp(`${folder}.part-`);
    try {
      await writeFile(path.join(staging, "package.json"), '{"private":true}');
      const flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--prefix", staging];
      await promisify(execFile)("npm", ["install", ...flags, `${name}@${version}`], { cwd: staging });
      await rename(staging, folder).catch((error) => {
        if (!existsSync(folder)) throw error;
      });
    } finally {
      await rm(staging, { recursive: true, force: true });
    }
  }
  return path.join(folder, "node_modules");
}
