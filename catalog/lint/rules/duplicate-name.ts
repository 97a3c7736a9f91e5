import { groupBy } from "@/core/collections";
import type { Skill } from "../../library";
import { quote } from "../../safe-text";
import type { Rule } from "../rule";
import { lineOf } from "../skill-facts";

/** Plugins, their versions, projects and a monorepo's packages each have names of their own. */
function keyOf({ record }: Skill): string {
  const { scope, project, marketplace, plugin_version, invocation, name } = record;
  return JSON.stringify([
    scope,
    project,
    marketplace,
    plugin_version,
    invocation.includes(":") ? invocation : name,
  ]);
}

export const duplicateName: Rule = {
  id: "duplicate-name",
  severity: "warning",
  fix: "Rename one of them, or keep one and link to it.",
  prepare(skills) {
    const groups = groupBy(skills, keyOf);
    return function* (skill) {
      const { agents, version } = skill.record;
      const twin = groups
        .get(keyOf(skill))
        ?.find(
          (other) =>
            other !== skill && (agents.length === 0 || other.record.agents.some((it) => agents.includes(it))),
        );
      if (!twin) return;
      const body = twin.record.version === version ? "the same body" : "a different body";
      const side = { skill: twin, line: lineOf(twin, "name") };
      yield {
        line: lineOf(skill, "name"),
        message: `Another skill is also called ${quote(skill.record.name)}, with ${body}.`,
        other: side,
      };
    };
  },
};
