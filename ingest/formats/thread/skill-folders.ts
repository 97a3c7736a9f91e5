import { posix } from "node:path";
import { LIMITS } from "@/core/limits";
import { remember } from "../claude-code/state";
import { owningFolder } from "../owning-folder";
import { homeOf, normalPath, within } from "../shell/paths";
import type { Reading, SkillFolder, Thread } from "./state";

const AGENT_FOLDER = String.raw`(?:\.(?:agents|claude|codex|gemini|opencode)|\.config/opencode)`;
const STANDARD_FOLDER = new RegExp(String.raw`^(.*)/${AGENT_FOLDER}/skills?/(?:\.system/)?[^/\0]+(?=/|$)`);
const PLUGIN_FOLDER = /^.*\/(?:plugins\/cache|\.gemini\/extensions)\/.+\/skills\/[^/\0]+(?=\/|$)/;

export function learnFolder(thread: Thread, written: string, skill: string): SkillFolder {
  const known = { folder: normalPath(written), skill };
  remember(thread.folders, known, (other) => other.folder === known.folder, LIMITS.skillsPerList);
  return known;
}

export function scopeOf({ directory }: Thread, folder: string): string | undefined {
  if (/\/skills\/\.system\/|\/(?:skills|bundle)\/builtin\//.test(folder)) return "bundled";
  if (folder.startsWith("/etc/")) return "managed";
  if (PLUGIN_FOLDER.test(folder)) return "plugin";
  const root = STANDARD_FOLDER.exec(folder)?.[1];
  if (root === undefined) return undefined;
  if (root === homeOf(root) || folder.startsWith(`${root}/.config/`)) return "personal";
  // In a home folder that has no usual name, only the working folder tells a project from it.
  return homeOf(root) || root === directory ? "project" : undefined;
}

/** The `name` in the front matter that a text starts with. */
export function frontMatterName(text: string): string | undefined {
  const fields = /^\uFEFF?---[ \t]*\r?\n([\s\S]*?)(?:\n---|$)/.exec(text.slice(0, 20_000))?.[1] ?? "";
  const name = /^name:[ \t]*(?:"([^"\n]+)"|'([^'\n]+)'|([^\s>|"'].*?))(?:[ \t]+#.*)?[ \t\r]*$/m.exec(fields);
  const found = name?.slice(1).join("").trim();
  return found && found.length <= LIMITS.nameLength ? found : undefined;
}

/** The name that the session gave the skill in a folder, else the one in its SKILL.md on this machine. */
export function nameOfFolder({ thread, options }: Reading, folder: string): string | undefined {
  const known = thread.folders.find((it) => it.folder === folder);
  return known?.skill ?? frontMatterName(options.readSideFile?.(`${folder}/SKILL.md`) ?? "");
}

export interface SkillFile extends SkillFolder {
  /** Within the folder. */
  path: string;
  /** The session itself has named this folder's skill. */
  known: boolean;
}

/** The skill that a file belongs to: one whose folder is known, or lies where skills are installed. */
export function skillFileAt(reading: Reading, file: string): SkillFile | undefined {
  const { folders, directory } = reading.thread;
  if (file.length > LIMITS.pathLength) return undefined;
  const known = owningFolder(folders, file, reading.options, directory);
  const folder = known?.owner.folder ?? (STANDARD_FOLDER.exec(file) ?? PLUGIN_FOLDER.exec(file))?.[0];
  const path = known?.path ?? (folder && within(folder, file));
  // A skill's folder can be a whole repository, and the work done there is no use of the skill.
  if (!folder || !path || (folder === directory && path !== "SKILL.md")) return undefined;
  const skill = nameOfFolder(reading, folder) ?? posix.basename(folder).slice(0, LIMITS.nameLength);
  return { folder, skill, path, known: known !== undefined };
}
