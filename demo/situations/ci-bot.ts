import type { Situation, Step } from "../drafts";
import { defineSkill } from "../skill";
import { PROJECTS } from "../skill-traits";
import { CLAUDE_CODE, type Member } from "../team";

const audit = defineSkill("license-audit");

const bot: Member = {
  handle: "ci-bot",
  agent: { ...CLAUDE_CODE, model: () => "claude-haiku-4-5" },
  projects: PROJECTS,
  automated: true,
  pullLagDays: 0,
  persistence: 0,
  sessionHours: ({ weekend }, random) => [
    2,
    ...Array.from({ length: weekend ? 0 : random.between(4, 9) }, () => 8 + 13 * random.fraction()),
  ],
};

/** Reviews pull requests, and is the only one to use the licence audit. */
export const ciBot: Situation = {
  name: "ci-bot",
  skills: [audit],
  members: [bot],
  editTask(task, random) {
    if (task.session.member !== bot) return;
    const load = task.session.skills.get(random.chance(0.2) ? audit.name : "code-review");
    const steps: Step[] = load ? [{ load, trigger: "preload" }] : [];
    task.steps = steps;
    task.risk = 0.04;
  },
};
