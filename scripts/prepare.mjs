// npm runs this after `npm install` in a checkout, before packing, and when installing from a git URL.
import { ensureCli, ensurePages } from "./lib/build.mjs";
import { ensurePackages, hasAllPackages, markInstalled } from "./lib/install.mjs";
import { fail } from "./lib/run.mjs";

const { npm_command: command = "", npm_config_global: isGlobal } = process.env;

if (hasAllPackages() && ["install", "ci"].includes(command)) {
  await markInstalled();
} else if (isGlobal === "true") {
  fail("npm can't build a package during a global install. Run `npm pack` on it, and install the tarball.");
} else if (["pack", "publish"].includes(command)) {
  await ensurePackages().catch(fail);
} else if (!hasAllPackages()) {
  console.error("Not building, because the development packages were left out. `npm start` adds them.");
  process.exit(0);
}

await Promise.all([ensureCli(), ensurePages()]).catch(fail);
