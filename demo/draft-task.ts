import type { Trigger } from "@/core/events";
import type { SessionDraft, Step, TaskDraft } from "./drafts";
import type { Random } from "./random";
import type { InstalledSkill } from "./skill-traits";
import { complaintsAbout, complaintsAboutMissing, GENERAL_COMPLAINTS, PLAIN_EXCHANGES } from "./wording";

const NEEDS_A_SKILL = 0.56;
const MODEL_MISSES_IT = 0.07;
const LOADS_IT_AGAIN = 0.15;
const USUAL_RISK = 0.08;

const SCRIPT_MISHAPS = [
  { message: "Command timed out after 120 s", exit_code: 124 },
  { message: "jq: command not found", exit_code: 127 },
];

/** An ordinary task, before any situation has touched it. */
export function draftTask(session: SessionDraft, inherited: ReadonlySet<string>, random: Random): TaskDraft {
  const task: TaskDraft = {
    session,
    inherited,
    exchange: random.pick(PLAIN_EXCHANGES),
    steps: [],
    subagents: [],
    risk: USUAL_RISK,
    complaints: GENERAL_COMPLAINTS,
  };
  const wanted = [...session.skills.values()].filter((skill) => skill.demand > 0);
  if (wanted.length === 0 || !random.chance(NEEDS_A_SKILL)) return task;

  const needed = random.pickWeighted(wanted, (skill) => skill.demand);
  const trigger = drawTrigger(needed, random);
  task.needed = needed;
  task.exchange = random.pick(needed.exchanges);
  task.complaints = complaintsAbout(needed.name);

  if (inherited.has(needed.name) && !random.chance(LOADS_IT_AGAIN)) return task;
  if (trigger === "model" && !inherited.has(needed.name) && random.chance(MODEL_MISSES_IT)) {
    missSkill(task, needed);
  } else {
    task.steps = [{ load: needed, trigger }, ...workWith(needed, random)];
  }
  return task;
}

/** The agent goes on without the skill that the request calls for. */
export function missSkill(task: TaskDraft, skill: InstalledSkill): void {
  task.steps = [];
  task.risk = 0.4;
  task.complaints = complaintsAboutMissing(skill.name);
  task.missed = [skill.name];
}

function drawTrigger(skill: InstalledSkill, random: Random): Trigger {
  if (skill.manualOnly || random.chance(skill.typedShare)) return "user";
  return random.chance(0.03) ? "read" : "model";
}

function workWith(skill: InstalledSkill, random: Random): Step[] {
  const steps: Step[] = skill.references
    .filter(() => random.chance(0.35))
    .map((path) => ({ use: skill, path }));
  const { name, script: path, version } = skill;
  if (!path || !random.chance(0.7)) return steps;
  steps.push({ use: skill, path });
  if (random.chance(0.025)) {
    steps.push({ fail: { skill: name, kind: "script", path, version, ...random.pick(SCRIPT_MISHAPS) } });
  }
  return steps;
}
