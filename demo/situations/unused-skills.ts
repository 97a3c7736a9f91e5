import type { Situation } from "../drafts";
import { defineSkill } from "../skill";

/**
 * Offered in full for months, and never loaded. They were copied around by hand, so only collectors have
 * met them. A scanned skill could lie behind any unattributed load, and would have to wait for its verdict.
 */
export const unusedSkills: Situation = {
  name: "unused-skills",
  skills: [
    defineSkill("jenkins-pipelines", {
      description: "Writes and debugs Jenkinsfiles and shared pipeline libraries.",
      listingTokens: 148,
      editedDaysAgo: [],
    }),
    defineSkill("clean-code-tips", {
      description: "General advice on naming, small functions and comments.",
      listingTokens: 212,
      editedDaysAgo: [],
    }),
    defineSkill("documents:pptx", {
      description: "Creates and edits PowerPoint presentations.",
      listingTokens: 124,
    }),
    defineSkill("angular-migration", {
      description: "Moves AngularJS controllers and directives to React.",
      projects: ["storefront"],
      listingTokens: 96,
      editedDaysAgo: [],
    }),
    defineSkill("soap-client", {
      description: "Calls the old bank gateway over SOAP.",
      projects: ["payments-api"],
      editedDaysAgo: [],
    }),
  ],
};
