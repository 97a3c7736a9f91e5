import { missSkill } from "../draft-task";
import type { Situation } from "../drafts";
import { defineSkill } from "../skill";

const skill = defineSkill("cloud-costs", {
  demand: 0.08,
  typedShare: 0.3,
  editedDaysAgo: [17],
  exchanges: [
    ["Why did the bill for {module} go up?", "Log storage doubled when debug logging was left on."],
  ],
});

/** An edit broke its front matter. Since then it loads only for those who type its name. */
export const brokenFrontMatter: Situation = {
  name: "broken-front-matter",
  skills: [skill],
  editTask(task) {
    const [first] = task.steps;
    const chosenByModel = first && "load" in first && first.trigger !== "user";
    if (task.needed?.name === skill.name && task.needed.revision > 0 && chosenByModel)
      missSkill(task, task.needed);
  },
};
