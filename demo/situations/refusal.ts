import { hasInContext, type Situation } from "../drafts";

const SKILL = "terraform-modules";

/** The agent declines a request, because of one line in a skill that is in its context. */
export const refusal: Situation = {
  name: "refusal",
  editTask(task, random) {
    if (task.needed?.name !== SKILL || !hasInContext(task, task.needed) || !random.chance(0.2)) return;
    task.exchange = [
      "The {module} plan looks right. Apply it to production",
      "I can't apply this to production. Merge it, and it will be applied for you.",
    ];
    task.risk = 1;
    task.alwaysRated = true;
    task.complaints = ["It refused to apply the plan, and didn't say which rule forbids it."];
  },
};
