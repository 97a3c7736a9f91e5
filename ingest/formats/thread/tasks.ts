import type { EventInput, ListingEntry } from "@/core/events";
import { LIMITS } from "@/core/limits";
import { TRANSCRIPT_SOURCE } from "@/core/sources";
import type { Body, Reading, Task } from "./state";

/** Sends an event of the running task. Its id needs to be unique only within that task. */
export function emit({ sink, thread }: Reading, event: EventInput): void {
  const { task } = thread;
  if (!task || task.copied) return;
  const place = { session_id: thread.session, task_id: task.id, thread_id: thread.id };
  sink.event({ ...place, source: TRANSCRIPT_SOURCE, ...event, id: `${task.key}:${event.id}` });
}

/** Text that may be sent, with room for the server to mask a secret that lies across its own cut. */
export const allowedText = ({ options }: Reading, text: string | undefined) =>
  (options.prompts && text?.slice(0, 2 * LIMITS.promptLength)) || undefined;

interface Start extends Pick<Task, "key" | "id" | "copied"> {
  time: number;
  prompt?: string;
}

export function startTask(reading: Reading, { key, id, copied, time, prompt }: Start): Task {
  const { thread, options } = reading;
  const followsCopy = thread.task?.copied && !copied;
  reportTask(reading);
  const usage = { input: 0, cached: 0, output: 0 };
  const task = { key, id, copied, startedAt: time, lastAt: time, idleMs: 0, calls: 0, usage, reads: [] };
  thread.task = task;

  if (!thread.id && !copied) {
    const who = {
      agent: thread.agent,
      agent_version: thread.agentVersion,
      ...options.identify(thread.directory),
    };
    emit(reading, { type: "task.started", id: "start", time, prompt: allowedText(reading, prompt), ...who });
  }
  if (followsCopy && thread.id) thread.bodies = [];
  // The copied history counts in its own session, so the fork's first task is told what is in context.
  if (followsCopy && thread.bodies.length > 0) keepOnly(reading, "inherited", time, thread.bodies);
  sendListing(reading, time);
  return task;
}

/** Tells the running task of a listing. One that comes between tasks waits for the next. */
export function list(reading: Reading, skills: ListingEntry[], time: number, running: boolean): void {
  reading.thread.unsentListing = skills.slice(0, LIMITS.skillsPerList);
  if (running) sendListing(reading, time);
}

function sendListing(reading: Reading, time: number): void {
  const { unsentListing: skills, task } = reading.thread;
  if (!skills || !task || task.copied) return;
  emit(reading, { type: "skills.listed", id: `listing:${task.calls}`, time, skills });
  reading.thread.unsentListing = undefined;
}

/** Notes that the task went on until `time`, and how it stands. */
export function advance(task: Task, time: number, outcome?: Task["outcome"]): void {
  task.lastAt = Math.max(task.lastAt, time);
  task.outcome = outcome;
  task.changed = true;
}

/** A background notice set the agent to work again: the wait is no part of the task's duration. */
export function wake(task: Task, time: number): void {
  if (task.outcome) task.idleMs += Math.max(0, time - task.lastAt);
  advance(task, time);
}

export function addUsage({ usage }: Task, more: Task["usage"]): void {
  usage.input += more.input;
  usage.cached += more.cached;
  usage.output += more.output;
}

/** A compaction or a rewind. After the task's end, it applies from the next task on. */
export function keepOnly(reading: Reading, id: string, time: number, bodies: Body[]): void {
  const { thread } = reading;
  const { task } = thread;
  thread.bodies = bodies;
  if (!task) return;
  task.reads = task.reads.filter((read) => bodies.some((body) => body.skill === read.skill));
  const kept = bodies.map(({ skill, tokens }) => ({ name: skill, tokens }));
  const place = task.outcome ? { time: Math.max(time, task.lastAt + 1) } : { time, after_calls: task.calls };
  emit(reading, { type: "context.compacted", id: `compaction:${id}`, kept, ...place });
}

/** The user took back everything from `since` on. */
export function rewind(reading: Reading, since: number, time: number): void {
  const { bodies } = reading.thread;
  const kept = bodies.filter((body) => body.loadedAt < since);
  if (kept.length < bodies.length) keepOnly(reading, `rewind:${since}`, time, kept);
}

/** The task as it stands. A later report takes this one's place. */
export function reportTask(reading: Reading): void {
  const { task, id: subagent } = reading.thread;
  if (!task?.changed) return;
  task.changed = false;
  const { usage, outcome } = task;
  const elapsed = Math.round(task.lastAt - task.startedAt - task.idleMs);
  emit(reading, {
    type: "task.ended",
    id: `end:${task.lastAt}:${task.calls}`,
    time: task.lastAt,
    model_calls: task.calls,
    context_window: task.contextWindow,
    ...(usage.input > 0 && {
      input_tokens: usage.input,
      cached_tokens: usage.cached,
      output_tokens: usage.output,
    }),
    ...(!subagent && { outcome, model: task.model, reply: outcome && task.reply }),
    duration_ms: outcome && elapsed >= 0 && elapsed <= LIMITS.durationMs ? elapsed : undefined,
  });
}
