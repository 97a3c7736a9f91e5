import { groupBy } from "@/core/collections";
import { findShadowed } from "../../precedence";
import { quote } from "../../safe-text";
import type { Rule } from "../rule";

export const shadowed: Rule = {
  id: "shadowed",
  severity: "warning",
  fix: "Rename or remove one of the copies.",
  alsoCommands: true,
  prepare(skills) {
    const shadowings = findShadowed(skills.map((skill) => ({ ...skill.record, skill })));
    const byLoser = groupBy(shadowings, ({ shadowed }) => shadowed.skill);
    return (skill) =>
      (byLoser.get(skill) ?? []).map(({ agent, name, by }) => ({
        message: `In ${agent}, the ${by.scope} ${by.kind} ${quote(name)} is loaded instead of this one.`,
        other: { skill: by.skill, line: 1 },
      }));
  },
};
