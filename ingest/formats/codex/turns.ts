import { normalPath } from "../shell/paths";
import { count, type Fields, object, string } from "../thread/fields";
import type { Task } from "../thread/state";
import { addUsage, advance, allowedText, reportTask, rewind, startTask, wake } from "../thread/tasks";
import type { RolloutReading, Turn } from "./state";

const MOST_STARTS = 50;

/** A version 7 UUID begins with the time at which it was made. */
export function timeOfId(id: string | undefined): number | undefined {
  const [, high, low] = /^([\da-f]{8})-([\da-f]{4})-7[\da-f]{3}-/.exec(id ?? "") ?? [];
  return high && low ? Number.parseInt(high + low, 16) : undefined;
}

export function beginTurn({ state }: RolloutReading, event: Fields): void {
  const id = string(event.turn_id);
  const madeAt = timeOfId(id);
  // A copied row gets a new timestamp, but its turn is older than this thread.
  if (madeAt !== undefined) state.copying = madeAt < (state.own?.createdAt ?? 0);
  state.turn = { id, root: string(event.root_turn_id), startedAt: state.clock, working: false };
  state.contextWindow = count(event.model_context_window) || state.contextWindow;
  state.calls = [];
}

export function readSettings({ state, thread }: RolloutReading, settings: Fields): void {
  const directory = string(settings.cwd);
  if (directory) thread.directory = normalPath(directory);
  state.model = string(settings.model) ?? state.model;
}

function startTurnTask(reading: RolloutReading, turn: Turn, prompt?: string): Task {
  const { state, thread } = reading;
  turn.working = true;
  // Older versions number their turns from 0 in each process, or do not name them.
  const named = turn.id !== undefined && turn.id.length > 8 ? turn.id : undefined;
  const key = named ?? `${state.own?.id}:${Math.floor(turn.startedAt)}`;
  const id = thread.id ? (turn.root === turn.id ? undefined : turn.root) : key;
  const copied = state.copying || undefined;
  // A subagent can be given several turns for one task.
  if (thread.id && id && thread.task?.id === id && !thread.task.copied) {
    wake(thread.task, turn.startedAt);
    return thread.task;
  }
  state.starts = [...state.starts, turn.startedAt].slice(-MOST_STARTS);
  return startTask(reading, { key, id, copied, time: turn.startedAt, prompt });
}

export function readPrompt(reading: RolloutReading, prompt: string | undefined): void {
  const { state } = reading;
  // What the user types while a turn runs steers that turn.
  if (state.turn?.working && state.turn.id !== undefined) return;
  if (state.turn?.id === undefined) state.turn = { startedAt: state.clock, working: false };
  startTurnTask(reading, state.turn, prompt);
}

/** The task that the model's work belongs to. A turn that no prompt began goes on with the task before it. */
export function workingTask(reading: RolloutReading): Task | undefined {
  const { state, thread } = reading;
  const { turn } = state;
  if (!turn || turn.working) return turn && thread.task;
  const { task } = thread;
  if (!task || thread.id || (task.copied && !state.copying)) return startTurnTask(reading, turn);
  turn.working = true;
  wake(task, turn.startedAt);
  return task;
}

export function readAnswer(reading: RolloutReading, text: string | undefined): void {
  const { turn, clock } = reading.state;
  const task = workingTask(reading);
  if (!task) return;
  task.reply = allowedText(reading, text);
  // Older versions do not mark the end of a turn.
  advance(task, clock, turn?.id === undefined ? "success" : undefined);
}

function countCall({ state, thread }: RolloutReading, usage: Fields): void {
  const { turn } = state;
  const { task } = thread;
  if (!turn?.working || !task) return;
  turn.uncounted = false;
  task.calls += 1;
  task.model = state.model;
  task.contextWindow = state.contextWindow;
  const input = count(usage.input_tokens);
  addUsage(task, { input, cached: count(usage.cached_input_tokens), output: count(usage.output_tokens) });
  advance(task, state.clock, task.outcome);
}

export function readUsage(reading: RolloutReading, record: Fields): void {
  reading.state.hasUsageRows = true;
  countCall(reading, object(record.usage));
}

/** The running total is written again whenever the rate limits change, so only a new total is a call. */
export function readTotal(reading: RolloutReading, event: Fields): void {
  const { state } = reading;
  const info = object(event.info);
  const last = object(info.last_token_usage);
  const total = count(object(info.total_token_usage).total_tokens);
  state.contextWindow = count(info.model_context_window) || state.contextWindow;
  if (total === 0 || total === state.totalTokens) return;
  state.totalTokens = total;
  if (!state.hasUsageRows && count(last.input_tokens) > 0) countCall(reading, last);
}

export function noteError({ state }: RolloutReading): void {
  if (state.turn) state.turn.failed = true;
}

function endTurn(reading: RolloutReading, outcome: Task["outcome"]): void {
  const { state, thread, sink } = reading;
  if (state.turn?.working && thread.task) {
    thread.task.model ??= state.model;
    advance(thread.task, state.clock, outcome);
    reportTask(reading);
  } else if (state.turn && !state.copying && !thread.id) sink.omit("built_in_command");
  state.turn = undefined;
  state.calls = [];
}

export function completeTurn(reading: RolloutReading, event: Fields): void {
  const failed = Boolean(event.error) || (reading.state.turn?.failed && !event.last_agent_message);
  endTurn(reading, failed ? "failure" : "success");
}

export const abortTurn = (reading: RolloutReading) => endTurn(reading, "interrupted");

export function rollBack(reading: RolloutReading, event: Fields): void {
  const { starts, clock } = reading.state;
  const [since] = starts.splice(Math.max(0, starts.length - count(event.num_turns)));
  if (since !== undefined) rewind(reading, since, clock);
}
