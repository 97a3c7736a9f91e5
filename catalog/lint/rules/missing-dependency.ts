import { quote } from "../../safe-text";
import { skillRule } from "../rule";

export const missingDependency = skillRule({
  id: "missing-dependency",
  severity: "warning",
  fix: "Add that skill, correct its name, or list it under external_skills in the config.",
  alsoCommands: true,
  *check({ record }, config) {
    for (const { name, path, line, kind } of record.references.skills)
      if (path === null && kind === "loads" && !config.external_skills.includes(name))
        yield {
          line,
          severity: line < record.body_line ? "error" : "warning",
          message: `It needs the skill ${quote(name)}, which is not in this library.`,
        };
  },
});
