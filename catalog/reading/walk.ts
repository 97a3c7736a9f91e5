import { type Dirent, readdirSync, realpathSync, statSync } from "node:fs";
import { posix } from "node:path";
import { compareText } from "@/core/collections";
import { causeOf, type ReportFault } from "./faults";
import { absolute, isSkillFile, isWithin } from "./paths";

const SKIPPED = new Set([".git", "node_modules", "__pycache__", ".venv", "__MACOSX"]);

/** Public repositories go to depth 8. */
const DEEPEST = 32;

export interface Folder {
  /** As reached, through any links. */
  path: string;
  real: string;
  files: string[];
  /** Those of `files` that are links. */
  linked: Set<string>;
  /** The name of its SKILL.md, in the letter case that it has. */
  skillFile?: string;
  parent?: Folder;
  children: Folder[];
  dir: string;
}

export interface Tree {
  folders: Folder[];
  /** Links to folders that were already walked under another path. */
  aliases: { path: string; real: string }[];
}

type Place = Pick<Folder, "path" | "real" | "parent" | "dir"> & { depth: number };

/** Every folder once. Links come last, so that a folder is known by its own path where it has one. */
export function walk(dirs: string[], report: ReportFault): Tree {
  const tree: Tree = { folders: [], aliases: [] };
  const seen = new Set<string>();
  const links: Place[] = [];

  function visit({ depth, ...place }: Place): void {
    if (seen.has(place.real)) {
      tree.aliases.push(place);
      return;
    }
    seen.add(place.real);
    if (depth > DEEPEST) {
      report(place.path, { rule: "not-checked", message: `It lies over ${DEEPEST} folders deep.` });
      return;
    }
    const folder: Folder = { ...place, files: [], linked: new Set(), children: [] };
    tree.folders.push(folder);
    place.parent?.children.push(folder);

    for (const entry of entriesOf(folder.path, report)) {
      if (SKIPPED.has(entry.name)) continue;
      const path = posix.join(folder.path, entry.name);
      const child = { path, parent: folder, dir: folder.dir, depth: depth + 1 };
      if (entry.isDirectory()) visit({ ...child, real: posix.join(folder.real, entry.name) });
      else if (!entry.isSymbolicLink()) folder.files.push(entry.name);
      else {
        const target = targetOf(path, report);
        if (target?.isFolder) links.push({ ...child, real: target.real });
        else if (target) {
          folder.files.push(entry.name);
          folder.linked.add(entry.name);
        }
      }
    }
    folder.skillFile = folder.files.includes("SKILL.md") ? "SKILL.md" : folder.files.find(isSkillFile);
  }

  for (const dir of dirs) visit({ path: dir, real: absolute(realpathSync(dir)), dir, depth: 0 });
  for (const link of links) {
    const leadsUp = isWithin(link.real, link.parent?.real ?? "") || isWithin(link.real, link.path);
    if (!leadsUp && (seen.has(link.real) || mayHoldSkills(link))) visit(link);
  }
  return tree;
}

function entriesOf(path: string, report: ReportFault): Dirent[] {
  try {
    return readdirSync(path, { withFileTypes: true }).sort((a, b) => compareText(a.name, b.name));
  } catch (error) {
    report(path, { rule: "unreadable", message: `The folder cannot be read: ${causeOf(error)}.` });
    return [];
  }
}

function targetOf(path: string, report: ReportFault) {
  try {
    return { real: absolute(realpathSync(path)), isFolder: statSync(path).isDirectory() };
  } catch (error) {
    report(path, { rule: "broken-symlink", message: `The link's target cannot be read: ${causeOf(error)}.` });
    return undefined;
  }
}

/** Any other link out of the library could lead through the whole disk. */
function mayHoldSkills({ path }: Place): boolean {
  if (/\/(?:skills?|commands|plugins)(?:\/[^/]+)?$/.test(path)) return true;
  return entriesOf(path, () => {}).some(
    ({ name }) => isSkillFile(name) || /^(?:skills|\.claude-plugin)$/.test(name),
  );
}
