import type { Situation } from "../drafts";
import { defineSkill } from "../skill";

/** Its inline commands call a remote service before the body can load. */
export const slowSkill: Situation = {
  name: "slow-skill",
  skills: [
    defineSkill("sprint-status", {
      demand: 0.12,
      latencyMs: 2_600,
      exchanges: [
        [
          "What's still open for {module} this sprint?",
          "Four tickets. {ticket} has been waiting on review for three days.",
        ],
        ["Write my stand-up update", "Yesterday: merged {pr}. Today: {ticket}. Nothing is blocked."],
      ],
    }),
  ],
};
