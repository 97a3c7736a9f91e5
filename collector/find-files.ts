import { existsSync, readdirSync } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { FORMATS } from "@/ingest/formats";

export interface FoundFile {
  path: string;
  bytes: number;
  /** The user named this file, rather than its folder. */
  named: boolean;
}

const DATA_FILE = /\.(?:jsonl|ndjson|json)(?:\.gz)?$|^opencode.*\.db$/i;

/** Notes that Claude Code keeps beside a subagent's transcript. */
const SIDE_FILE = /^agent-.*\.json$/;

/** tool-results holds whatever the agent's tools printed, which can look like any format. */
const FOREIGN_FOLDER = /^(?:node_modules|\.git|tool-results)$/;

/** Where the agents keep their sessions: the folders that were looked in, and what is there to read. */
export function defaultPlaces(
  home: string,
  environment: Record<string, string | undefined>,
  formats = FORMATS,
) {
  const list = (folder: string) => {
    try {
      return readdirSync(folder);
    } catch {
      return [];
    }
  };
  const places = formats.flatMap(({ defaultFolder, sessionPaths }) => {
    const folder = defaultFolder?.(home, environment);
    return folder ? { folder, paths: sessionPaths?.(folder, list) ?? [folder] } : [];
  });
  return {
    searched: places.map(({ folder }) => folder),
    found: places.flatMap(({ paths }) => paths).filter((path) => existsSync(path)),
  };
}

/** Each file once, in the order of their paths, which puts a session's main file before its companions. */
export async function findFiles(paths: string[], onUnreadable: (path: string, error: unknown) => void) {
  const files = new Map<string, FoundFile>();
  const folders = new Set<string>();

  async function visit(path: string, named: boolean): Promise<void> {
    const info = await stat(path);
    // A pipe has no real path.
    const real = await realpath(path).catch(() => resolve(path));
    if (!info.isDirectory()) {
      if (named || (info.isFile() && !files.has(real)))
        files.set(real, { path: real, bytes: info.size, named });
      return;
    }
    if (folders.has(real)) return;
    folders.add(real);
    for (const entry of await readdir(real, { withFileTypes: true })) {
      const child = join(real, entry.name);
      const isFolder = entry.isDirectory() || (entry.isSymbolicLink() && (await isDirectory(child)));
      const wanted = isFolder
        ? !FOREIGN_FOLDER.test(entry.name)
        : DATA_FILE.test(entry.name) && !SIDE_FILE.test(entry.name);
      if (wanted) await visit(child, false).catch((error) => onUnreadable(child, error));
    }
  }

  for (const path of paths) {
    await visit(path, true);
    for (const format of FORMATS) {
      const companions = format.companionFolder?.(path);
      if (companions && (await isDirectory(companions))) await visit(companions, false);
    }
  }
  return [...files.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}

const isDirectory = (path: string) =>
  stat(path).then(
    (info) => info.isDirectory(),
    () => false,
  );
