import { existsSync } from "node:fs";
import { posix } from "node:path";
import { quote } from "../../safe-text";
import { skillRule } from "../rule";
import { declared, folderOf, lineOf } from "../skill-facts";

export const nameMismatch = skillRule({
  id: "name-mismatch",
  severity: "warning",
  fix: "Give the folder and the name: line the same name.",
  *check(skill) {
    const name = declared(skill, "name");
    const folder = posix.basename(folderOf(skill));
    // A skill at the root of a repository gets its folder only when it is installed.
    const isRoot = skill.record.scope !== "project" && existsSync(`${folderOf(skill)}/.git`);
    if (!name || isRoot || name.normalize() === folder.normalize()) return;
    yield {
      line: lineOf(skill, "name"),
      message: `The name is ${quote(name)} but the folder is ${quote(folder)}, so agents differ on what to call it.`,
    };
  },
});
