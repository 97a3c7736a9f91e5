import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { addListenOptions, type ListenOptions, serveUntilStopped } from "./serve";

export const demoCommand = addListenOptions(new Command("demo"))
  .description("Serve a simulated team from a throw-away database")
  .option("--seed <text>", "another seed gives another team", "skillwatch")
  .action(async (options: ListenOptions & { seed: string }) => {
    const { fillServer } = await import("@/demo/fill-server");
    const { scanFolders } = await import("@/collector/scan-folders");
    if (!options.json) console.error("Simulating a team's last 90 days…");
    const dataDir = mkdtempSync(join(tmpdir(), "skillwatch-demo-"));
    let pretended: number | undefined;
    const setClock = (time: number | undefined) => {
      pretended = time;
    };
    const withClock = { ...options, clock: () => pretended ?? Date.now() };
    await serveUntilStopped(withClock, {
      dataDir,
      simulated: true,
      prepare: (url) => fillServer(url, { seed: options.seed, now: Date.now() }, { scanFolders, setClock }),
      cleanUp: () => rmSync(dataDir, { recursive: true, force: true }),
    });
  });
