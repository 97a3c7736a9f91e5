import { existsSync } from "node:fs";
import { Command } from "commander";
import { counted } from "@/core/wording";
import { dataOption } from "./data-option";

export const rebuildCommand = new Command("rebuild")
  .description("Derive all tasks and figures again from the stored events; a server may keep running")
  .addOption(dataOption())
  .option("--json", "print the result as JSON")
  .action(async ({ data, json }: { data: string; json?: boolean }) => {
    const { databaseFile, openForWriting } = await import("@/db/connection");
    const { createStore } = await import("@/db/store");
    const { rebuild } = await import("@/ingest/rebuild");
    if (!existsSync(databaseFile(data)))
      throw new Error(`${data} holds no Skillwatch database. Name its folder with --data.`);

    const store = createStore(openForWriting(data));
    try {
      const done = await rebuild(store);
      console.log(
        json
          ? JSON.stringify(done)
          : `Rebuilt ${counted(done.sessions, "session")} over ${counted(done.days, "day")}.`,
      );
    } finally {
      store.close();
    }
  });
