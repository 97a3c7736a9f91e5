import { existsSync } from "node:fs";
import { join } from "node:path";
import { attempt, ROOT, tool } from "./run.mjs";
import { SOURCE_FOLDERS } from "./sources.mjs";

/**
 * The imports that break a rule of .dependency-cruiser.cjs, a line each.
 * @returns {Promise<string[]>}
 */
export async function findBadImports(root = ROOT) {
  const folders = SOURCE_FOLDERS.filter((folder) => existsSync(join(root, folder)));
  const options = ["--config", join(ROOT, ".dependency-cruiser.cjs"), "--output-type", "json"];
  const { output } = await attempt(tool("dependency-cruiser", "depcruise", ...options, ...folders), {
    cwd: root,
    env: { NODE_NO_WARNINGS: "1" },
    output: "capture",
  });
  if (!output.startsWith("{")) throw new Error(output);

  /** @type {import("dependency-cruiser").ICruiseResult} */
  const { modules, summary } = JSON.parse(output);
  // With a TypeScript that it doesn't support, dependency-cruiser reads nothing and finds no fault.
  if (!modules.some(({ source }) => /\.tsx?$/.test(source))) {
    throw new Error("dependency-cruiser read no TypeScript module.");
  }
  return summary.violations.map(({ rule, from, to }) => `${rule.name}: ${from} → ${to}`);
}
