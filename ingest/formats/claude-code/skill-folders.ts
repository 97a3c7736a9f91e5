import { posix } from "node:path";
import { LIMITS } from "@/core/limits";
import { owningFolder } from "../owning-folder";
import { homeOf, normalPath, within } from "../shell/paths";
import { listedName } from "./listing";
import type { Reading } from "./reading";
import { remember, type SkillFile, type SkillFolder } from "./state";

const STANDARD_FOLDER = /^(.*)\/\.(?:claude|agents)\/skills\/[^/]+$/;
const CACHED_PLUGIN = /\/plugins\/cache\/[^/]+\/([^/]+)\/(?:[^/]+\/)?skills\/[^/]+$/;

/** Claude Code's own folder, if the transcript still lies in it. */
const configFolder = ({ options }: Reading) => /^(.*)\/projects\//.exec(normalPath(options.file))?.[1];

/** The home folder of the session's user, as far as the transcript shows it. */
export function homeFolder(reading: Reading): string | undefined {
  const personal = allFolders(reading).find(({ scope }) => scope === "personal")?.folder;
  return (
    STANDARD_FOLDER.exec(personal ?? "")?.[1] ??
    homeOf(reading.state.startDirectory ?? "") ??
    configFolder(reading)?.match(/^(.*)\/\.claude$/)?.[1]
  );
}

function scopeOf(reading: Reading, folder: string, skill: string): string | undefined {
  if (/\/(?:etc\/claude-code|ClaudeCode)\//.test(folder)) return "managed";
  if (folder.includes("/bundled-skills/")) return "bundled";
  if (posix.dirname(folder) === `${configFolder(reading)}/skills`) return "personal";
  const root = STANDARD_FOLDER.exec(folder)?.[1];
  if (root === undefined) return skill.includes(":") ? "plugin" : undefined;
  return root === homeOf(root) || root === "/~" ? "personal" : "project";
}

export const allFolders = ({ state, main }: Reading): readonly SkillFolder[] =>
  main ? [...main.folders, ...state.folders] : state.folders;

/** Names the skill in a folder. What was typed may lack the plugin, or be the front matter's name. */
function identify(reading: Reading, folder: string, typed?: string): SkillFolder {
  const base = posix.basename(folder);
  const plugin = CACHED_PLUGIN.exec(folder)?.[1];
  const skill =
    (typed && listedName(reading, typed, folder)) ??
    (typed?.includes(":") ? typed : undefined) ??
    (plugin ? (listedName(reading, `${plugin}:${base}`) ?? `${plugin}:${typed ?? base}`) : undefined) ??
    (STANDARD_FOLDER.test(folder) ? base : (typed ?? listedName(reading, base, folder) ?? base));
  return { folder, skill, scope: scopeOf(reading, folder, skill) };
}

export function learnFolder(reading: Reading, written: string, typed?: string): SkillFolder {
  const known = identify(reading, normalPath(written), typed);
  remember(reading.state.folders, known, (other) => other.folder === known.folder, 200);
  return known;
}

/** The skill that a file belongs to: one whose folder is known, or lies where skills are installed. */
export function skillFileAt(reading: Reading, file: string): SkillFile | undefined {
  if (file.length > LIMITS.pathLength) return undefined;
  const known = owningFolder(allFolders(reading), file, reading.options, reading.state.startDirectory);
  const owner = known?.owner ?? installedAt(reading, file);
  const path = known?.path ?? (owner && within(owner.folder, file));
  // A skill's folder can be a whole repository, and the work done there is no use of the skill.
  if (
    !owner ||
    !path ||
    (owner.folder === reading.state.startDirectory && !isOwnFile(reading, owner, path))
  ) {
    return undefined;
  }
  return { skill: owner.skill, scope: owner.scope, path };
}

const isOwnFile = ({ thread }: Reading, { skill }: SkillFolder, path: string) =>
  path === "SKILL.md" || thread.bodies.some((body) => body.skill === skill && body.scripts.includes(path));

function installedAt(reading: Reading, file: string): SkillFolder | undefined {
  for (const match of file.matchAll(/\/skills\/([^/\0]+)(?=\/)/g)) {
    const folder = file.slice(0, match.index + match[0].length);
    const installed = STANDARD_FOLDER.test(folder) || CACHED_PLUGIN.test(folder);
    if (installed || listedName(reading, match[1] ?? "", folder)) return identify(reading, folder);
  }
  return undefined;
}
