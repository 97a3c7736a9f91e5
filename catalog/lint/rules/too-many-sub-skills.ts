import { groupBy } from "@/core/collections";
import { counted } from "@/core/wording";
import type { Rule } from "../rule";
import { someOf } from "../skill-facts";

export const tooManySubSkills: Rule = {
  id: "too-many-sub-skills",
  severity: "warning",
  fix: "Merge the sub-skills that are always needed together, or make them reference files.",
  prepare(skills, { thresholds }) {
    const children = groupBy(skills, ({ parent }) => parent);
    return function* (skill) {
      const loaded = skill.links.filter(({ kind }) => kind === "loads");
      // A plugin's skills stand alone, even where a SKILL.md lies above them.
      const inside = (children.get(skill) ?? []).filter(({ record }) => record.scope !== "plugin");
      const all = [...new Set([...loaded.map(({ target }) => target), ...inside])];
      if (all.length <= thresholds.sub_skills) return;
      yield {
        line: loaded[0]?.line,
        message: `It has ${counted(all.length, "sub-skill")} (${someOf(all.map(({ record }) => record.invocation))}); the limit is ${thresholds.sub_skills}.`,
      };
    };
  },
};
