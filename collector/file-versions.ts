import { existsSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { decodeText, readTextIfAny } from "@/catalog/reading/read-text";
import { versionOfSkillFile } from "@/core/version-hash";
import { counted } from "@/core/wording";
import { git, gitBytes } from "./git";

const MOST_COMMITS = 1_000;
const LONGEST_LOG_MS = 120_000;
const FIELD = "\x01";

const EVERY_BRANCH = ["--all"];
/** A merge then dates what it brought in. */
const THIS_BRANCH = ["--first-parent", "HEAD"];

export interface FileVersion {
  version: string;
  text: string;
  on_disk: boolean;
  /** The branch that is checked out has had it. */
  on_branch: boolean;
  /** The first that had this body. */
  commit: { id: string; date: string; author: string; subject: string } | null;
}

/** The file on disk, and its past on every branch and under its former names. Newest first. */
export function versionsOf(given: string): FileVersion[] {
  const { folder, file } = locate(given);
  const current = readTextIfAny(join(folder, file));
  const onBranch = new Set(committedVersions(folder, file, THIS_BRANCH).map(({ version }) => version));
  const versions = new Map<string, FileVersion>();
  for (const found of committedVersions(folder, file, EVERY_BRANCH).reverse())
    if (!versions.has(found.version))
      versions.set(found.version, { ...found, on_disk: false, on_branch: onBranch.has(found.version) });
  if (current !== undefined) {
    const version = versionOfSkillFile(current);
    const uncommitted = { version, text: current, on_branch: false, commit: null };
    versions.set(version, { ...(versions.get(version) ?? uncommitted), on_disk: true });
  }
  if (versions.size === 0) throw new Error(`${join(folder, file)} is not on disk, nor in git's history.`);
  return [...versions.values()].reverse();
}

/** `wanted` begins a version, or the id of the commit that made one. */
export function findVersion(given: string, wanted: string): FileVersion {
  const versions = versionsOf(given);
  const begins = (id = "") => id.startsWith(wanted.toLowerCase());
  const [found, another] = versions.filter(({ version, commit }) => begins(version) || begins(commit?.id));
  if (another) throw new Error(`Several versions begin with "${wanted}". Give more of it.`);
  if (found) return found;
  throw new Error(
    `${given} has ${counted(versions.length, "version")} here, and ${wanted} is not among them. Try "git fetch"; or that text was never committed, and only its user's machine has it. For a date, use --at.`,
  );
}

/** What the branch that is checked out had at that time. */
export function versionAt(given: string, time: number): FileVersion {
  const { folder, file } = locate(given);
  const found = committedVersions(folder, file, THIS_BRANCH).find(
    ({ commit }) => Date.parse(commit.date) <= time,
  );
  if (!found)
    throw new Error(
      `This branch has no commit of ${join(folder, file)} by then. Leave --at out to see what is known.`,
    );
  const current = readTextIfAny(join(folder, file));
  return {
    ...found,
    on_disk: current !== undefined && versionOfSkillFile(current) === found.version,
    on_branch: true,
  };
}

/** A deleted skill's folder is gone too, so git is asked from the nearest that is left. */
function locate(given: string): { folder: string; file: string } {
  const here = resolve(given.replace(/^~(?=\/)/, homedir));
  // The pages give a path from the repository's root.
  const fromRoot = existsSync(here) ? here : resolve(git(".", "rev-parse", "--show-toplevel") ?? ".", given);
  const named = existsSync(fromRoot) ? fromRoot : here;
  const isFolder = statSync(named, { throwIfNoEntry: false })?.isDirectory() ?? !/\.md$/i.test(named);
  const written = isFolder ? join(named, "SKILL.md") : named;
  const path = existsSync(written) ? realpathSync(written) : written;
  let folder = dirname(path);
  while (!existsSync(folder)) folder = dirname(folder);
  return { folder, file: relative(folder, path) };
}

/** Newest first. */
function committedVersions(folder: string, file: string, branches: string[]) {
  const format = `--format=${["", "%H", "%cI", "%an", "%s"].join("%x01")}`;
  // With -m, a merge that made a text of its own names the file too.
  const flags = [
    "--follow",
    "-m",
    "-z",
    "--name-only",
    "--date-order",
    `-${MOST_COMMITS}`,
    format,
    ...branches,
  ];
  const log = gitBytes(folder, ["--literal-pathspecs", "log", ...flags, "--", file], LONGEST_LOG_MS);
  const words = log?.toString().split("\0") ?? [];
  return words.flatMap((word, index) => {
    const [before, id, date = "", author = "", ...subject] = word.split(FIELD);
    const name = words[index + 1]?.replace(/^\n/, "");
    const bytes = !before && id && name && gitBytes(folder, ["cat-file", "blob", `${id}:${name}`]);
    if (!id || !bytes) return [];
    const { text } = decodeText(bytes);
    return {
      version: versionOfSkillFile(text),
      text,
      commit: { id, date, author, subject: subject.join(" ") },
    };
  });
}
