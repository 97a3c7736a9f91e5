import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { attempt, npm, ROOT, run } from "./run.mjs";
import { forget, whenChanged } from "./stamp.mjs";

const DRIVER = "better-sqlite3";
const INPUTS = ["package-lock.json"];

/** @param {string} file */
const readJson = (file) => JSON.parse(readFileSync(join(ROOT, file), "utf8"));

export function hasAllPackages() {
  const { dependencies, devDependencies } = readJson("package.json");
  const names = Object.keys({ ...dependencies, ...devDependencies });
  return names.every((name) => existsSync(join(ROOT, "node_modules", name, "package.json")));
}

/** Records that npm itself has just installed everything. */
export const markInstalled = () => whenChanged("node_modules", INPUTS, async () => {});

/** Installs the locked packages. The SQLite driver is left to `ensureDriver`, which can run beside a build. */
export async function ensurePackages() {
  if (!hasAllPackages()) forget("node_modules");
  await whenChanged("node_modules", INPUTS, async () => {
    console.error("Installing packages…");
    // `npm ci` starts from nothing, which after a pull would compile the driver again.
    const install = existsSync(join(ROOT, "node_modules")) ? ["install", "--no-save"] : ["ci"];
    const flags = ["--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
    await run("Installing packages", npm(...install, ...flags));
    const others = packagesWithInstallScripts().filter((name) => name !== DRIVER);
    if (others.length > 0) await rebuild(others);
  });
}

/** Also mends a driver that was built for another version of Node. */
export async function ensureDriver() {
  const probe = `new (require("${DRIVER}"))(":memory:").close()`;
  if ((await attempt([process.execPath, "--eval", probe], { output: "capture" })).ok) return;
  console.error("Setting up the SQLite driver (about two minutes if it has to be compiled)…");
  await rebuild([DRIVER]);
  await run("Loading the SQLite driver", [process.execPath, "--eval", probe], { output: "capture" });
}

function packagesWithInstallScripts() {
  /** @type {Record<string, { hasInstallScript?: boolean }>} */
  const packages = readJson("package-lock.json").packages;
  const names = Object.entries(packages)
    .filter(([path, { hasInstallScript }]) => path && hasInstallScript && existsSync(join(ROOT, path)))
    .map(([path]) => path.replace(/^.*node_modules\//, ""));
  return [...new Set(names)];
}

/** @param {string[]} names */
const rebuild = (names) =>
  run(`Setting up ${names.join(", ")}`, npm("rebuild", "--loglevel=error", ...names), { output: "capture" });
