import { chmodSync, lstatSync, readFileSync, readlinkSync, realpathSync, rmSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { writeAtomically } from "../hook/files";

/** One file, as it is and as it is to be. Undefined: absent. */
export interface Change {
  path: string;
  before: string | undefined;
  after: string | undefined;
  /** Lines that show the change. They hold no key, and none of the user's other settings. */
  details: string[];
  /** The user's own file. If it is not touched meanwhile, `disconnect` gives it back byte for byte. */
  shared?: boolean;
  /** Default: what the file has, or 644. */
  mode?: number;
}

const USUAL_MODE = 0o644;
const MOST_LINKS = 16;

export function readIfThere(path: string): string | undefined {
  try {
    // Text that is not UTF-8 would be damaged by writing it back.
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(path));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT") return undefined;
    const cause = code === "ERR_ENCODING_INVALID_ENCODED_DATA" ? "it is not saved as UTF-8" : code;
    throw new Error(`Cannot read ${path} (${cause}). Nothing was changed.`);
  }
}

/** A file that is Skillwatch's alone. With no text, it is removed. */
export const ownFile = (path: string, text: string | undefined, details: string[] = []): Change => ({
  path,
  before: readIfThere(path),
  after: text,
  details,
});

const modeOf = (path: string) => {
  const info = statSync(path, { throwIfNoEntry: false });
  return info && info.mode & 0o777;
};

export function isNeeded({ path, before, after, mode }: Change): boolean {
  const hasModes = process.platform !== "win32";
  return before !== after || (hasModes && mode !== undefined && after !== undefined && modeOf(path) !== mode);
}

/** All or none: after a failure, what was written is put back. */
export function applyChanges(changes: Change[]): void {
  const stale = changes.find(({ path, before }) => readIfThere(path) !== before);
  if (stale) throw new Error(`${stale.path} changed meanwhile. Nothing was changed: run the command again.`);
  const done: Change[] = [];
  for (const change of changes) {
    try {
      const mode = modeOf(change.path);
      put(change.path, change.after, change.mode ?? mode);
      done.unshift({ ...change, mode });
    } catch (error) {
      for (const { path, before, mode } of done) put(path, before, mode);
      const { code } = error as NodeJS.ErrnoException;
      throw new Error(`Cannot write ${change.path} (${code}). Nothing was changed.`);
    }
  }
}

function put(path: string, text: string | undefined, mode: number | undefined): void {
  const target = behindLinks(path);
  if (text === undefined) rmSync(target, { force: true });
  else {
    writeAtomically(target, text, mode ?? USUAL_MODE);
    if (mode !== undefined) chmodSync(target, mode);
  }
}

/** Settings are often a link into a repository of dotfiles, and must stay one. */
function behindLinks(path: string, depth = 0): string {
  const isLink = depth < MOST_LINKS && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? behindLinks(resolve(realpathSync(dirname(path)), readlinkSync(path)), depth + 1) : path;
}
