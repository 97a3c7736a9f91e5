import { quote } from "../../safe-text";
import { depthsOf } from "../reach";
import { skillRule } from "../rule";

export const deepReference = skillRule({
  id: "deep-reference",
  severity: "warning",
  fix: "Link to it from SKILL.md: agents often read only the start of a file that they reach through another.",
  *check(skill) {
    for (const { path, kind } of skill.resources) {
      const depth = kind === "reference" ? (depthsOf(skill).get(path) ?? 0) : 0;
      const link =
        depth > 1 &&
        skill.record.references.files.find(
          (it) => it.path === path && depthsOf(skill).get(it.from) === depth - 1,
        );
      if (link)
        yield {
          file: link.from,
          line: link.line,
          message: `${quote(path)} is ${depth} steps from SKILL.md.`,
        };
    }
  },
});
