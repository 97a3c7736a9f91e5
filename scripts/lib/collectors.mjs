import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./run.mjs";

/** A hook starts quicker as CommonJS. A plugin is imported by its agent. */
const ENTRIES = /** @type {const} */ ([
  { source: "hook-main.ts", bundle: "hook.cjs", format: "cjs" },
  { source: "plugin-main.ts", bundle: "plugin.mjs", format: "esm" },
]);

/** Every other package, zod and the SQLite driver above all, is too heavy to run beside an agent. */
const ALLOWED_PACKAGES = /node_modules\/yaml\//;

/** Bundles each agent's collector into one file that needs no package. */
export async function buildCollectors(target = join(ROOT, "dist", "collectors")) {
  const { build } = await import("esbuild");
  const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  const agents = join(ROOT, "collector", "agents");
  for (const agent of readdirSync(agents)) {
    for (const { source, bundle, format } of ENTRIES) {
      if (!existsSync(join(agents, agent, source))) continue;
      const { metafile } = await build({
        absWorkingDir: ROOT,
        entryPoints: [join(agents, agent, source)],
        outfile: join(target, agent, bundle),
        define: { "process.env.SKILLWATCH_RELEASE": JSON.stringify(version) },
        // Its build for Node calls require(), which a module lacks.
        alias: { yaml: "./node_modules/yaml/browser/index.js" },
        // Loading a built-in by import() would start the module loader.
        supported: { "dynamic-import": format === "esm" },
        bundle: true,
        metafile: true,
        platform: "node",
        format,
        target: "node20",
        logLevel: "warning",
      });
      const inputs = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
      const heavy = inputs.find((path) => path.includes("node_modules/") && !ALLOWED_PACKAGES.test(path));
      if (heavy) throw new Error(`The collector for ${agent} must not bundle ${heavy}.`);
    }
  }
}
