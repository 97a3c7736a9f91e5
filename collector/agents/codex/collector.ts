import { codex } from "@/ingest/formats/codex";
import { followSessionFiles } from "../../hook/follow-session-files";
import { readForkBase } from "../../read-fork-base";
import { meetLoadedSkill } from "../skill-on-disk";

const withForkBases: typeof codex = {
  ...codex,
  open: (options, sink, from) => codex.open({ ...options, readForkBase }, sink, from),
};

export const collector = followSessionFiles(withForkBases, {
  enrich: (event, { thread }, visit) => meetLoadedSkill(event, thread, visit),
});
