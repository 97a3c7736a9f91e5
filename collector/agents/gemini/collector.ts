import { dirname, join } from "node:path";
import { gemini } from "@/ingest/formats/gemini";
import type { ChatState } from "@/ingest/formats/gemini/state";
import type { Collector } from "../../hook/collector";
import { type FileMemory, followSessionFiles } from "../../hook/follow-session-files";
import { meetLoadedSkill } from "../skill-on-disk";

/** Subagents lie in a folder that has the session's whole id, of which the file's name has only the start. */
const following = (session: string) =>
  followSessionFiles(
    {
      ...gemini,
      companionFolder: (file) => join(dirname(file), session.replace(/[^\w-]/g, "_")),
    },
    { enrich: (event, { thread }, visit) => meetLoadedSkill(event, thread, visit) },
  );

export const collector: Collector<unknown, FileMemory<ChatState>> = {
  read: (visit) => following(visit.session).read(visit),
  textOfTask: (signal, task) => following(signal.session).textOfTask(signal, task),
};
