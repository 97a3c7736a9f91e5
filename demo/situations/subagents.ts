import type { Situation, Step } from "../drafts";
import { defineSkill } from "../skill";
import { CLAUDE_CODE } from "../team";

const map = defineSkill("codebase-map");

/** Explorers start with one skill preloaded, and reviews send out a subagent that loads its own. */
export const subagents: Situation = {
  name: "subagents",
  skills: [map],
  editTask(task, random) {
    const { member, skills } = task.session;
    if (member.agent !== CLAUDE_CODE || member.automated) return;
    const delegate = (name: string, trigger: "model" | "preload") => {
      const load = skills.get(name);
      const steps: Step[] = load ? [{ load, trigger }] : [];
      task.subagents.push(steps);
    };
    if (random.chance(0.03)) delegate(map.name, "preload");
    if (task.needed?.name === "code-review" && random.chance(0.2)) delegate("security-review", "model");
  },
};
