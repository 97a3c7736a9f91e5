import { failLoad, launchFork } from "./loads";
import { findOrigin, noteOrigin, type Reading } from "./reading";
import { object, type Row, skillName, string, tagged } from "./row";
import { type Copy, isRestamped, type Request, type SkillCall } from "./state";
import { advance, clip, leaveTask, newTask, startTask } from "./tasks";

/**
 * /branch marks each copied row. --fork-session does not, but gives them all its own first prompt's id,
 * and leaves their times and `turnPromptId` as they were.
 */
export function copyOf({ state }: Reading, { fields, promptId, time }: Row): Copy | undefined {
  const from = string(object(fields.forkedFrom).sessionId);
  if (from) return { from };
  if (state.ownWork) return undefined;
  const original = string(fields.turnPromptId);
  if (original) return promptId && original !== promptId ? {} : undefined;
  return time < (state.openedAt ?? 0) ? {} : undefined;
}

export function newRequest(reading: Reading, row: Row, prompt?: string): Request {
  const { fields, uuid, promptId } = row;
  const copy = copyOf(reading, row);
  const original = string(fields.turnPromptId);
  const restamped = isRestamped(copy);
  const reused = promptId !== undefined && promptId === reading.thread.task?.promptId;
  // In a version that writes turnPromptId, only commands lack it.
  if (copy && restamped && !original && fields.rowSource) copy.anonymous = true;
  return {
    row: uuid,
    session: row.session,
    time: row.time,
    taskId: (restamped ? original : (original ?? (reused ? undefined : promptId))) ?? uuid,
    promptId,
    prompt: reading.options.prompts && prompt ? clip(prompt) : undefined,
    agentVersion: string(fields.version),
    copy,
  };
}

export function readPrompt(reading: Reading, row: Row, text: string): void {
  const { task, request } = reading.thread;
  const sameTurn = row.promptId !== undefined && row.promptId === task?.promptId && !task.outcome;
  const turn = string(row.fields.turnPromptId);
  if (sameTurn && (turn ? turn === task.id : !task.copy)) return;

  const next = newRequest(reading, row, text);
  const [, name, rest] = /^\/(\S+)\s*(\S?)/.exec(text) ?? [];
  const isLocal = request?.local && !request.command && request.promptId === row.promptId && !turn;
  if (!name || !isLocal) {
    startTask(reading, next);
    return;
  }
  // A built-in command is written in tags. One that is written plainly is a forked skill, or an old /compact.
  reading.thread.request = { ...next, local: true, command: { name: skillName(name), hasArguments: !!rest } };
}

export function readCommand(reading: Reading, row: Row, text: string): void {
  const name = skillName(tagged(text, "command-name"));
  const given = tagged(text, "command-args");
  const request = newRequest(reading, row, `/${name} ${given ?? ""}`.trim());
  reading.thread.request = { ...request, command: { name, hasArguments: !!given } };
}

function typedCall({ row, time, command }: Request): SkillCall | undefined {
  return (
    command && { kind: "skill", id: row, ...command, trigger: "user", time, afterCalls: 0, stage: "launched" }
  );
}

/** A body follows the typed command, so it is a task. */
export function startCommand(reading: Reading): void {
  const { thread } = reading;
  const call = thread.request && typedCall(thread.request);
  if (!thread.request || !call) return;
  // Several skills in one prompt are several commands of one task.
  const joins = thread.request.promptId && thread.request.promptId === thread.task?.promptId;
  if (joins && thread.task?.calls === 0 && !thread.task.outcome) thread.request = undefined;
  else startTask(reading, thread.request);
  thread.calls.push(call);
}

/** What a command printed: the only sign of a typed skill that failed to load, or that ran in a fork. */
export function readCommandOutput(reading: Reading, row: Row, text: string): void {
  const { request } = reading.thread;
  const call = request && typedCall(request);
  if (!request || !call) return;
  reading.thread.request = undefined;

  const error = tagged(text, "local-command-stderr");
  const inlineFailed = /^(?:Error: )?(?:Shell|Bash) command (?:failed|permission)/.test(error ?? "");
  const forked = request.local && call.name !== "compact";
  if (!inlineFailed && !forked) {
    reading.sink.omit("built_in_command");
    return;
  }

  const task = startTask(reading, request);
  const agentId = /"agentId":"([^"]+)"/.exec(tagged(text, "forked-skill-launch") ?? "")?.[1];
  if (error !== undefined) failLoad(reading, { ...call, time: row.time }, error);
  else if (agentId) {
    launchFork(reading, row, agentId, call);
    task.jobs.push({ keys: [agentId] });
  } else if (request.promptId && !isRestamped(request.copy)) {
    const fork = { name: call.name, trigger: call.trigger, hasArguments: call.hasArguments };
    noteOrigin(reading, { key: request.promptId, task: task.id, fork });
  }
  if (agentId) return;
  task.outcome = error === undefined ? "success" : "failure";
  advance(task, row);
}

/** In a terminal, an unknown /name leaves one line and no prompt. */
export function readUnknownCommand(reading: Reading, row: Row, text: string): boolean {
  const name = /^Unknown (?:skill|(?:slash )?command): \/?(\S+?)\.?(?:\s|$)/.exec(text)?.[1];
  if (!name) return false;
  const request = newRequest(reading, row, `/${name}`);
  const original = reading.thread.task;
  // Such a row has no id that would show it to be a copy, but it cannot end a copied history.
  if (original?.copy && !reading.state.ownWork) request.copy ??= {};
  startTask(reading, request);
  failLoad(reading, { id: row.uuid, name, time: row.time }, text);
  return true;
}

/** A subagent works for the task that gave it its prompt, whatever the user has typed since. */
export function joinTask(reading: Reading, row: Row): void {
  const { thread } = reading;
  const launch = thread.task ? undefined : findOrigin(reading, thread.id);
  const running = reading.state.threads.find((other) => !other.id)?.task?.id;
  const id = (launch ?? findOrigin(reading, row.promptId))?.task ?? row.promptId ?? running;
  if (thread.task && thread.task.id === id) return;
  leaveTask(reading);
  thread.task = newTask(id, { ...row, row: row.uuid });
}
