import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./run.mjs";

/** @type {Record<string, string[]>} */
const layers = JSON.parse(readFileSync(new URL("layers.json", import.meta.url), "utf8"));

const TEST_CODE = /\.test\.tsx?$|(^|[\\/])(testing|fixtures)[\\/]/;

export const SOURCE_FOLDERS = Object.keys(layers).filter((folder) => !folder.includes("/"));

/**
 * A folder, and every folder that its imports may reach.
 * @param {string} folder
 * @returns {string[]}
 */
export const reachOf = (folder) => [...new Set([folder, ...(layers[folder] ?? []).flatMap(reachOf)])];

/**
 * A hash of the names and contents of files and folders, tests apart. Times would miss a switch of branch.
 * @param {string[]} paths
 */
export function fingerprint(paths, root = ROOT) {
  const hash = createHash("sha256");
  for (const file of paths.flatMap((path) => filesIn(root, path)).sort()) {
    if (!TEST_CODE.test(file)) hash.update(`${file}\0`).update(readFileSync(join(root, file)));
  }
  return hash.digest("hex");
}

/**
 * @param {string} root
 * @param {string} path
 * @returns {string[]}
 */
function filesIn(root, path) {
  const full = join(root, path);
  if (!existsSync(full)) return [];
  if (!statSync(full).isDirectory()) return [path];
  return readdirSync(full).flatMap((name) => (name.startsWith(".") ? [] : filesIn(root, join(path, name))));
}
