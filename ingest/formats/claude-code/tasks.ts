import { LIMITS } from "@/core/limits";
import { sendListing } from "./listing";
import { settleSkillCalls } from "./loads";
import { emit, findOrigin, noteOrigin, type Reading, release } from "./reading";
import type { Row } from "./row";
import { isRestamped, type Request, remember, type Task } from "./state";

const AGENT = "claude-code";
const MOST_WAITING = 20;

/** Room for the server to mask a secret that lies across its own cut. */
export const clip = (text: string) => text.slice(0, 2 * LIMITS.promptLength);

export function newTask(id: string | undefined, start: Pick<Request, "row" | "session" | "time">): Task {
  return {
    id,
    session: start.session,
    firstRow: start.row,
    lastRow: start.row,
    startedAt: start.time,
    lastAt: start.time,
    idleMs: 0,
    calls: 0,
    usage: { input: 0, cached: 0, output: 0 },
    reads: [],
    jobs: [],
  };
}

/** Turns the main thread's request into its task. */
export function startTask(reading: Reading, request: Request): Task {
  const { thread, state, options } = reading;
  const earlier = thread.task;
  leaveTask(reading);
  const { copy, time } = request;
  const task = { ...newTask(request.taskId, request), promptId: request.promptId, copy, held: copy && [] };
  thread.task = task;
  thread.request = undefined;
  if (thread.listing?.loss === "due") thread.listing.loss = "gone";

  const attributes = {
    agent: AGENT,
    agent_version: request.agentVersion,
    ...options.identify(state.startDirectory),
  };
  emit(reading, {
    type: "task.started",
    id: `start:${request.row}`,
    time,
    prompt: request.prompt,
    ...attributes,
  });
  // Some versions leave copied rows under the session that they came from.
  const movedOn = earlier !== undefined && !earlier.copy && earlier.session !== task.session;
  if (!copy && (thread.inheritsFrom || movedOn)) inherit(reading, task);
  if (!copy) state.ownWork = true;
  if (!thread.listing?.loss) sendListing(reading, time);
  return task;
}

/** The copied history counts in its own session, so the fork's first task is told what is in context. */
function inherit(reading: Reading, task: Task): void {
  const { thread } = reading;
  thread.inheritsFrom = undefined;
  if (thread.listing) thread.listing.unsentRow = "inherited";
  if (thread.bodies.length === 0) return;
  const kept = thread.bodies.map(({ skill, tokens }) => ({ name: skill, tokens }));
  const id = `inherited:${task.firstRow}`;
  emit(reading, { type: "context.compacted", id, time: task.startedAt, after_calls: 0, kept });
}

/** Reports the running task, and keeps it if a background job may bring the agent back to it. */
export function leaveTask(reading: Reading): void {
  const { thread } = reading;
  const { task } = thread;
  settleSkillCalls(reading);
  thread.calls = [];
  if (!task) return;
  release(reading, task, undefined);
  reportTask(reading, task);
  thread.task = undefined;
  if (task.jobs.length > 0)
    remember(thread.waiting, { ...task, reply: undefined }, () => false, MOST_WAITING);
}

/** Goes back to the task whose job has finished. */
export function resumeTask(reading: Reading, row: Row, task: Task): void {
  const { thread } = reading;
  if (task !== thread.task) {
    thread.waiting = thread.waiting.filter((other) => other !== task);
    leaveTask(reading);
    thread.task = task;
  }
  if (task.outcome) task.idleMs += Math.max(0, row.time - task.lastAt);
  task.lastAt = Math.max(task.lastAt, row.time);
  if (!isRestamped(task.copy)) adoptPrompt(reading, row, task);
}

/** The row's prompt id belongs to this task. OTLP would take it for a task of its own. */
export function adoptPrompt(reading: Reading, { promptId: key, time }: Row, task: Task): void {
  if (!key) return;
  if (key !== task.id && !findOrigin(reading, key)) {
    emit(reading, { type: "task.continued", id: `continued:${key}`, time, task_id: key }, task);
  }
  noteOrigin(reading, { key, task: task.id });
}

export function advance(task: Task, row: Row): void {
  task.lastRow = row.uuid;
  task.lastAt = row.time;
  task.changed = true;
}

/** The task as it stands. A later report, which has a later time, takes this one's place. */
export function reportTask(reading: Reading, task: Task): void {
  if (!task.changed || task.held) return;
  task.changed = false;
  const { usage, outcome } = task;
  const elapsed = Math.round(task.lastAt - task.startedAt - task.idleMs);
  const ending = { outcome, model: task.model, reply: outcome && task.reply };
  const report = {
    id: `end:${task.lastRow}`,
    time: task.lastAt,
    model_calls: task.calls,
    ...(usage.input > 0 && {
      input_tokens: usage.input,
      cached_tokens: usage.cached,
      output_tokens: usage.output,
    }),
    ...(!reading.thread.id && ending),
    duration_ms: outcome && elapsed >= 0 && elapsed <= LIMITS.durationMs ? elapsed : undefined,
  };
  emit(reading, { type: "task.ended", ...report }, task);
}
