import { readdirSync } from "node:fs";
import type { EventInput } from "@/core/events";
import { opencode } from "@/ingest/formats/opencode";
import type { Collector } from "../../hook/collector";
import { readDatabase } from "../../read-database";
import { readSideFile } from "../../read-side-file";
import { collector as inBackground } from "./collector";
import type { Memory, Note } from "./note";

/** The command line's collector, which can open the database. A session's `file` is that, or the folder of it. */
export const collector: Collector<Note, Memory> = {
  ...inBackground,
  async textOfTask({ session, file = "" }, { task_id }) {
    const found: Partial<Record<EventInput["type"], EventInput>> = {};
    function event(read: EventInput) {
      const text =
        (read.type === "task.started" && read.prompt) || (read.type === "task.ended" && read.reply);
      if (text && read.task_id === task_id) found[read.type] = read;
    }
    const databases = file.endsWith(".db")
      ? [file]
      : opencode.sessionPaths?.(file, (folder) => readdirSync(folder));
    for (const path of databases ?? []) {
      const options = { prompts: true, identify: () => ({}), file: path, readSideFile };
      const reader = opencode.open(options, { event, omit() {} });
      for await (const batch of readDatabase(path, () => {}, session)) {
        for (const decoded of batch) if ("record" in decoded) reader.read(decoded.record);
      }
      reader.flush();
    }
    return Object.values(found);
  },
};
