import type { EventInput, FailureKind, Trigger } from "@/core/events";
import type { Random } from "./random";
import type { Exchange, InstalledSkill, Project, Skill } from "./skill-traits";
import type { Member } from "./team";

export type SimulatedEvent = EventInput & { time: number; session_id: string; task_id: string };

export interface RepositoryFile {
  repository: string;
  path: string;
  text: string;
}

/** A session before its first task. */
export interface SessionDraft {
  member: Member;
  project: Project;
  daysAgo: number;
  skills: Map<string, InstalledSkill>;
  sendsNoListing?: boolean;
}

export interface Failure {
  skill: string;
  kind: FailureKind;
  message: string;
  path?: string;
  exit_code?: number;
  version?: string;
}

export type Step =
  | { load: InstalledSkill; trigger: Trigger; parent?: string }
  | { use: InstalledSkill; path: string }
  | { fail: Failure };

/** A task before it has times, usage and an outcome. */
export interface TaskDraft {
  session: SessionDraft;
  /** The bodies that earlier tasks left in the main thread. */
  inherited: ReadonlySet<string>;
  exchange: Exchange;
  /** The skill that the request calls for, loaded or not. */
  needed?: InstalledSkill;
  steps: Step[];
  /** The steps of each subagent. */
  subagents: Step[][];
  /** The chance that it goes badly. */
  risk: number;
  /** What the person may say if it does, and which skills they missed. */
  complaints: readonly string[];
  missed?: string[];
  alwaysRated?: boolean;
}

/**
 * Something worth seeing in the dashboard. It brings its own skills and members, and edits the drafts.
 * Its `random` is its own, so that a new situation leaves the others' draws alone.
 */
export interface Situation {
  name: string;
  skills?: readonly Skill[];
  members?: readonly Member[];
  /** Skills or commands that are scanned besides the library's. */
  files?: readonly RepositoryFile[];
  editSession?(session: SessionDraft, random: Random): void;
  editTask?(task: TaskDraft, random: Random): void;
  editEvents?(events: SimulatedEvent[], session: SessionDraft, random: Random): SimulatedEvent[];
}

export const loads = (task: TaskDraft, skill: Skill): boolean =>
  task.steps.some((step) => "load" in step && step.load.name === skill.name);

export const hasInContext = (task: TaskDraft, skill: Skill): boolean =>
  task.inherited.has(skill.name) || loads(task, skill);

/** Does nothing where the skill is not installed, or is in context already. */
export function addLoad(task: TaskDraft, skill: Skill, parent?: Skill): void {
  const installed = task.session.skills.get(skill.name);
  if (installed && !hasInContext(task, skill)) {
    task.steps.push({ load: installed, trigger: "model", parent: parent?.name });
  }
}
