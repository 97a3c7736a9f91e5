import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./run.mjs";
import { fingerprint } from "./sources.mjs";

/**
 * Does the work that fills `folder`, unless it was last done from the same inputs.
 * The stamp is absent meanwhile, so work that was cut short is done again.
 * @param {string} folder
 * @param {string[]} inputs
 * @param {() => Promise<unknown>} work
 */
export async function whenChanged(folder, inputs, work, root = ROOT) {
  const stamp = join(root, folder, ".inputs-hash");
  const hash = fingerprint(inputs, root);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === hash) return;
  forget(folder, root);
  await work();
  writeFileSync(stamp, hash);
}

/** @param {string} folder */
export function forget(folder, root = ROOT) {
  rmSync(join(root, folder, ".inputs-hash"), { force: true });
}
