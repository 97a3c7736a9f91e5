import { quote } from "../../safe-text";
import { indexStances, stancesIn } from "../contradictions/find-contradictions";
import type { Rule } from "../rule";
import { canMeet } from "../skill-facts";

export const contradiction: Rule = {
  id: "contradiction",
  severity: "warning",
  fix: "Agree on one rule, or say in each skill which cases it covers.",
  prepare(skills) {
    const stances = new Map(skills.map((skill) => [skill, stancesIn(skill.body)]));
    const rivalsOf = indexStances(
      [...stances].flatMap(([skill, own]) => own.map((stance) => ({ skill, stance }))),
    );
    return function* (skill) {
      const reported = new Set<number>();
      for (const own of stances.get(skill) ?? [])
        for (const { skill: other, stance, kind } of rivalsOf(own)) {
          if (reported.has(own.line)) break;
          // A plain step of one job is no rule for another.
          const isRule = kind !== "always-never" || (own.firm && stance.firm);
          if (!isRule || !canMeet(skill, other)) continue;
          reported.add(own.line);
          yield {
            line: own.line,
            message: `${quote(own.sentence)} contradicts ${other.record.invocation}, which says ${quote(stance.sentence)}`,
            other: { skill: other, line: stance.line },
          };
        }
    };
  },
};
