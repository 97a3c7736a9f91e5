import { posix } from "node:path";
import ignore from "ignore";
import { getOrCreate } from "@/core/collections";
import { asList } from "./fields";
import { relative, repositoryOf } from "./paths";
import { readTextIfAny } from "./read-text";

const PLACES = [".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"];
const RULE = /^((?:\\ |[^\s#[^])(?:\\ |\S)*)([^#]*)/;

/** Finds a file's owners in its repository's CODEOWNERS, where the last line that matches decides. */
export function createOwnerFinder() {
  const byRoot = new Map<string, ReturnType<typeof readRules>>();
  return function ownersOf(file: string, dir: string): string[] {
    const root = repositoryOf(posix.dirname(file)) ?? dir;
    const path = relative(root, file);
    if (!ignore.isPathValid(path)) return [];
    return getOrCreate(byRoot, root, () => readRules(root)).findLast((it) => it.matches(path))?.owners ?? [];
  };
}

function readRules(root: string) {
  const text = PLACES.map((place) => readTextIfAny(`${root}/${place}`)).find((it) => it !== undefined);
  return (text?.split("\n") ?? []).flatMap((line) => {
    const [, pattern, owners] = RULE.exec(line.trim()) ?? [];
    if (!pattern) return [];
    const matcher = ignore({ ignorecase: false }).add(pattern);
    // Unlike in .gitignore, docs/* does not reach into subfolders.
    const depth = /^[^*]+\/\*$/.test(pattern) ? pattern.replace(/^\//, "").split("/").length : undefined;
    const matches = (path: string) => matcher.ignores(path) && (!depth || path.split("/").length === depth);
    return [{ matches, owners: asList(owners) }];
  });
}
