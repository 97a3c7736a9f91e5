import { depthsOf, miscased } from "../reach";
import { skillRule } from "../rule";

const FOR_PEOPLE =
  /(?:^|\/)(?:readme|licen[cs]e|changelog|contributing|notice|security|code_of_conduct|third.party|agents|claude)[^/]*$|(?:^|\/)(?:\.[^/]+|evals?|tests?|fixtures)\//i;

export const orphanReference = skillRule({
  id: "orphan-reference",
  severity: "warning",
  fix: "Say in SKILL.md when to read it, or delete it.",
  *check(skill) {
    const documents = skill.resources.filter(
      ({ kind, path }) => kind === "reference" && !FOR_PEOPLE.test(path),
    );
    const inWrongCase = miscased(skill);
    for (const { path } of documents)
      if (inWrongCase.includes(path))
        yield {
          file: path,
          message: "SKILL.md names this file in another letter case, which fails on Linux.",
          fix: "Spell its name alike in both places.",
        };
      else if (!depthsOf(skill).has(path))
        yield {
          file: path,
          message: "Nothing that SKILL.md leads to names this file, so an agent is unlikely to read it.",
        };
  },
});
