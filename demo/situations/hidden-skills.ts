import { missSkill } from "../draft-task";
import type { Situation } from "../drafts";
import { defineSkill } from "../skill";

const OVER_BUDGET_DAYS_AGO = 36;

const skills = [
  defineSkill("gdpr-data-request", {
    listingTokens: 118,
    demand: 0.06,
    exchanges: [
      ["A customer wants everything we hold on them", "Wrote a query for their account and each {thing}."],
      [
        "Erase this customer, but finance has to keep each {thing}",
        "Removed the personal fields and kept the amounts.",
      ],
    ],
  }),
  defineSkill("rotate-secrets", {
    listingTokens: 104,
    demand: 0.04,
    exchanges: [
      [
        "The {module} signing key is due for rotation",
        "Added a second key, so that both verify until the old one is withdrawn.",
      ],
    ],
  }),
];

/** The listing outgrew its budget, two skills lost their descriptions, and the model stopped finding them. */
export const hiddenSkills: Situation = {
  name: "hidden-skills",
  skills,
  editSession(session) {
    if (session.daysAgo > OVER_BUDGET_DAYS_AGO) return;
    for (const { name } of skills) {
      const skill = session.skills.get(name);
      if (skill) session.skills.set(name, { ...skill, nameOnly: true });
    }
  },
  editTask(task) {
    if (task.needed?.nameOnly) missSkill(task, task.needed);
  },
};
