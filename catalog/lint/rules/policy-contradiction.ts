import { quote } from "../../safe-text";
import { indexStances, stancesIn, stancesInText } from "../contradictions/find-contradictions";
import type { Rule } from "../rule";

export const policyContradiction: Rule = {
  id: "policy-contradiction",
  severity: "error",
  fix: "Change the skill to follow the policy, or suppress this with the reason for the exception.",
  alsoCommands: true,
  prepare(_, { policyFile }) {
    if (!policyFile) return () => [];
    // Whatever a policy says is a rule, with or without "always".
    const rivalsOf = indexStances(
      stancesInText(policyFile.text).map((it) => ({ stance: { ...it, firm: true } })),
    );
    return function* (skill) {
      const reported = new Set<number>();
      for (const own of stancesIn(skill.body)) {
        const [rival] = rivalsOf(own);
        if (!rival || reported.has(own.line)) continue;
        reported.add(own.line);
        yield {
          line: own.line,
          message: `${quote(own.sentence)} contradicts the team's policy, which says ${quote(rival.stance.sentence)}`,
          other: { skill: null, line: rival.stance.line },
        };
      }
    };
  },
};
