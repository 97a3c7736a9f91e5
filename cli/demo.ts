import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { addListenOptions, serveUntilStopped } from "./serve";

export const demoCommand = addListenOptions(new Command("demo"))
  .description("Serve a simulated team from a throw-away database")
  .option("--seed <text>", "another seed gives another team", "skillwatch")
  .action(async (options) => {
    const { fillServer } = await import("@/demo/fill-server");
    const dataDir = mkdtempSync(join(tmpdir(), "skillwatch-demo-"));
    await serveUntilStopped(options, {
      dataDir,
      simulated: true,
      prepare: (url) => fillServer(url, { seed: options.seed, now: Date.now() }),
      cleanUp: () => rmSync(dataDir, { recursive: true, force: true }),
    });
  });
