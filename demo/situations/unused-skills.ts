import type { Situation } from "../drafts";
import { defineSkill } from "../skill";

/** Offered in full for months, and never loaded. */
export const unusedSkills: Situation = {
  name: "unused-skills",
  skills: [
    defineSkill("jenkins-pipelines", { listingTokens: 148, editedDaysAgo: [] }),
    defineSkill("clean-code-tips", { listingTokens: 212, editedDaysAgo: [] }),
    defineSkill("documents:pptx", { listingTokens: 124 }),
    defineSkill("angular-migration", { projects: ["storefront"], listingTokens: 96, editedDaysAgo: [] }),
    defineSkill("soap-client", { projects: ["payments-api"], editedDaysAgo: [] }),
  ],
};
