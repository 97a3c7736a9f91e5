import { posix } from "node:path";
import { depthsOf } from "../reach";
import { skillRule } from "../rule";

/** Tests, templates and the files that a language finds by itself. */
const NEVER_NAMED =
  /(?:^|\/)(?:(?:\.[^/]+|tests?|__tests__|evals?|assets|templates|examples|fixtures)\/|__\w+__\.py$|(?:conftest|setup)\.py$|index\.\w+$|test_)|[._](?:test|spec|config|d)\.\w+$/;

export const unmentionedScript = skillRule({
  id: "unmentioned-script",
  severity: "warning",
  fix: "Say in SKILL.md when to run it, or delete it.",
  *check(skill) {
    const scripts = skill.resources.filter(({ kind }) => kind === "script");
    const unnamed = scripts.filter(({ path }) => !NEVER_NAMED.test(path) && !depthsOf(skill).has(path));
    if (unnamed.length === 0) return;
    const wordsIn = new Map(scripts.map(({ path, text }) => [path, new Set(text?.match(/[\w-]+/g))]));
    for (const { path } of unnamed) {
      const { name } = posix.parse(path);
      const isImported = scripts.some((other) => other.path !== path && wordsIn.get(other.path)?.has(name));
      if (!isImported)
        yield { file: path, message: "Neither the instructions nor another script names this script." };
    }
  },
});
