// Installs and builds whatever is out of date.
import { ensureCli, ensurePages } from "./lib/build.mjs";
import { ensureDriver, ensurePackages } from "./lib/install.mjs";
import { fail } from "./lib/run.mjs";

await ensurePackages().catch(fail);
await Promise.all([ensureDriver(), ensureCli(), ensurePages()]).catch(fail);
