import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./run.mjs";

const SOURCE = join(ROOT, "collector/client");
const ENTRY_DECLARATION = `export declare function createClient(options?: ClientOptions): Client;
/** The version that a scan gives this SKILL.md, or this body of one. */
export declare function versionOf(skillFile: string | Uint8Array): string | undefined;
`;

/** `skillwatch/client`: for import and for require, one file and its declarations. */
export async function buildClient(folder = join(ROOT, "dist/client")) {
  const { build } = await import("esbuild");
  const declarations = `${readFileSync(join(SOURCE, "types.ts"), "utf8")}\n${ENTRY_DECLARATION}`;
  for (const [format, letter] of /** @type {const} */ ([
    ["esm", "m"],
    ["cjs", "c"],
  ])) {
    await build({
      absWorkingDir: ROOT,
      entryPoints: [join(SOURCE, "index.ts")],
      outfile: join(folder, `index.${letter}js`),
      bundle: true,
      packages: "external",
      platform: "node",
      format,
      target: "node20",
      logLevel: "warning",
    });
    writeFileSync(join(folder, `index.d.${letter}ts`), declarations);
  }
}
