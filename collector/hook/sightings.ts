import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { asText, flagsOf } from "@/catalog/reading/fields";
import { readFrontMatter } from "@/catalog/reading/front-matter";
import type { Sighting } from "@/core/api/catalog";
import type { Scope } from "@/core/api/scanned-skill";
import { digest } from "@/core/digest";
import { SCAN_LIMITS } from "@/core/limits";
import { maskSecrets } from "@/core/secrets";
import { estimateTokens } from "@/core/token-estimate";
import { versionOfSkillFile } from "@/core/version-hash";
import type { Identity } from "@/ingest/formats/format";
import type { SkillMet, SkillOnDisk } from "./collector";
import { ageOf, writeAtomically } from "./files";
import type { Station } from "./inbox";
import type { Profile } from "./profile";
import { spool } from "./spool";

export const REPORT_AGAIN_MS = 86_400_000;
const INLINE_COMMAND = /(?<!\S)!`|^[ \t]*```!/m;

const SCOPES: Record<string, Scope> = {
  managed: "enterprise",
  enterprise: "enterprise",
  personal: "personal",
  project: "project",
  plugin: "plugin",
};

export const sightingMarks = ({ folder }: Profile) => join(folder, "skills-met");

/** The one place where a collector reads a skill's file. The catalog gets its metadata, once a day; never its body. */
export function meetSkill(
  { profile, agent }: Station,
  skill: SkillMet,
  who: Identity,
): SkillOnDisk | undefined {
  const text = textAsLoaded(skill);
  if (text === undefined) return undefined;
  const version = versionOfSkillFile(text);
  const mark = join(sightingMarks(profile), digest(JSON.stringify([agent, skill.name, who, text])));
  if (ageOf(mark) > REPORT_AGAIN_MS) {
    const sighting: Sighting = {
      name: skill.name,
      agent,
      project: who.project?.toString(),
      user: who.user?.toString(),
      scope: SCOPES[skill.scope ?? ""] ?? "unknown",
      version,
      ...describe(text),
    };
    spool(profile, "sightings", [sighting]);
    writeAtomically(mark, "");
  }
  return { version, runsCommands: INLINE_COMMAND.test(text) };
}

function describe(text: string): Pick<Sighting, "description" | "flags" | "tokens"> {
  const lines = text.replace(/^\uFEFF/, "").split(/\r\n?|\n/);
  const frontMatter = readFrontMatter(lines);
  const description = asText(frontMatter.fields.get("description")?.value, SCAN_LIMITS.descriptionLength);
  const body = lines.slice(frontMatter.bodyLine - 1).join("\n");
  // Rules for tools are command lines.
  const { allowed_tools: _allowed, disallowed_tools: _disallowed, ...flags } = flagsOf(frontMatter);
  return {
    description: description && maskSecrets(description),
    flags,
    tokens: { body: estimateTokens(body.trim()) },
  };
}

/** A file that changed after the load would give the load a version that it never had. */
function textAsLoaded({ file, time }: SkillMet): string | undefined {
  try {
    const info = statSync(file);
    const usable = info.isFile() && info.size <= SCAN_LIMITS.fileBytes && info.ctimeMs <= time;
    return usable ? readFileSync(file, "utf8") : undefined;
  } catch {
    return undefined;
  }
}
