import { readFileSync, statSync } from "node:fs";
import { versionOfSkillFile } from "@/core/version-hash";
import type { Identity } from "@/ingest/formats/format";
import type { SkillMet, SkillOnDisk } from "./collector";
import type { Station } from "./inbox";

const LONGEST_FILE_BYTES = 1024 * 1024;
const INLINE_COMMAND = /!`|^\s*```!/m;

export function meetSkill(_station: Station, skill: SkillMet, _identity: Identity): SkillOnDisk | undefined {
  const text = textAsLoaded(skill);
  if (text === undefined) return undefined;
  return { version: versionOfSkillFile(text), runsCommands: INLINE_COMMAND.test(text) };
}

/** A file that changed after the load would give the load a version that it never had. */
function textAsLoaded({ file, time }: SkillMet): string | undefined {
  try {
    const info = statSync(file);
    const usable = info.isFile() && info.size <= LONGEST_FILE_BYTES && info.ctimeMs <= time;
    return usable ? readFileSync(file, "utf8") : undefined;
  } catch {
    return undefined;
  }
}
