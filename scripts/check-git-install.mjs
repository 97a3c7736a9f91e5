// Runs the package test on an install from this repository's git URL, so on the last commit.
// npm builds the package in a clone of its own, which is too slow for every `npm test`.
import { pathToFileURL } from "node:url";
import { ensureCli } from "./lib/build.mjs";
import { ensurePackages } from "./lib/install.mjs";
import { fail, ROOT, run, tool } from "./lib/run.mjs";

const url = `git+${pathToFileURL(ROOT).href.replace(/\/$/, "")}`;

await ensurePackages().then(ensureCli).catch(fail);
console.log(`Installing ${url}`);
await run("The install from git", tool("@playwright/test", "playwright", "test", "--project=package"), {
  env: { E2E_PACKAGE_SOURCE: url },
  output: "inherit",
}).catch(fail);
