import type { FailureKind, Trigger } from "@/core/events";
import { failureMessage } from "../shell/failure-message";
import { describeBody, folderOfBody } from "./body-text";
import { listedName } from "./listing";
import { emit, findOrigin, noteOrigin, type Reading } from "./reading";
import { type Fields, type Row, skillName, string } from "./row";
import { learnFolder } from "./skill-folders";
import { type Body, remember, type SkillCall } from "./state";

const MOST_BODIES = 100;
const MOST_MENTIONS = 300;
const REPEAT_NOTE = /^(?:Skill \/\S+ (?:is already|was) loaded|\(Re-invocation of )/;

interface Arrival {
  id: string;
  trigger?: Trigger;
  time: number;
  afterCalls: number;
}

/** Counts a load, and holds its body as in context. */
export function load(reading: Reading, arrival: Arrival, body: Body): void {
  const { thread } = reading;
  const { skill, version, tokens, scope } = body;
  const { id, trigger, time, afterCalls } = arrival;
  const parent = trigger === "model" || trigger === "read" ? parentOf(reading, skill, afterCalls) : undefined;
  const details = { skill, trigger, parent, version, tokens, scope, after_calls: afterCalls };
  emit(reading, { type: "skill.loaded", id, time, ...details });

  const { listing } = thread;
  const mentions = listing ? body.mentions.filter((word) => listedName(reading, word)) : body.mentions;
  const held = {
    ...body,
    mentions: mentions.slice(0, MOST_MENTIONS),
    loadedIn: thread.task?.firstRow,
    afterCalls,
  };
  remember(thread.bodies, held, (other) => other.skill === skill, MOST_BODIES);
}

/** A skill of this task whose body the model had seen, and which names the child; else the fork's own. */
function parentOf(reading: Reading, child: string, afterCalls: number): string | undefined {
  const { bodies, task, forkOf } = reading.thread;
  const parent = bodies.findLast(
    (body) =>
      body.skill !== child &&
      body.loadedIn === task?.firstRow &&
      (body.afterCalls ?? 0) < afterCalls &&
      body.mentions.some((word) => (listedName(reading, word) ?? word) === child),
  );
  return parent?.skill ?? (forkOf === child ? undefined : forkOf);
}

function bodyFrom(reading: Reading, row: Row, text: string, call: Partial<SkillCall>): Body {
  const folder = folderOfBody(text);
  const typed = call.name ?? "";
  const { skill, scope } = folder
    ? learnFolder(reading, folder, call.name)
    : { skill: listedName(reading, typed) ?? typed, scope: undefined };
  const rendering = {
    hasArguments: call.hasArguments,
    // A typed command's row marks the output of inline commands. A call by the model leaves no mark.
    expanded: Array.isArray(row.fields.commandAuthors) || call.mayRunShell === true,
    session: row.session,
    project: reading.state.startDirectory,
  };
  return { skill, scope, ...describeBody(text, rendering) };
}

const skillCalls = ({ thread }: Reading) => thread.calls.filter((call) => call.kind === "skill");

function forget({ thread }: Reading, call: SkillCall): void {
  thread.calls = thread.calls.filter((other) => other !== call);
}

const arrivalOf = (call: SkillCall): Arrival => ({ ...call, id: `load:${call.id}` });

export const awaitsBody = (reading: Reading) =>
  skillCalls(reading).some((call) => call.trigger === "model" && call.stage === "launched");

/** Reads a row that Claude Code added for the model. False if it belongs to no call of a skill. */
export function readBody(reading: Reading, row: Row, text: string): boolean {
  const source = string(row.fields.sourceToolUseID);
  const folder = folderOfBody(text);
  const due = skillCalls(reading).filter((call) => call.stage !== "called" && !call.unlisted);
  // Older versions do not say which call a body answers.
  const call = source
    ? skillCalls(reading).find(({ id }) => id === source)
    : (due.find(({ name }) => folder?.endsWith(name.replace(/^.*:/, ""))) ?? due[0]);
  if (!call) {
    if (!source || !folder) return false;
    const afterCalls = reading.thread.task?.calls ?? 0;
    const arrival = { id: `load:${source}`, trigger: "model", time: row.time, afterCalls } as const;
    load(reading, arrival, bodyFrom(reading, row, text, {}));
    return true;
  }

  call.time = row.time;
  if (REPEAT_NOTE.test(text)) call.stage = "repeated";
  else if (!folder && call.trigger === "user") call.unlisted = bodyFrom(reading, row, text, call);
  else {
    load(reading, arrivalOf(call), bodyFrom(reading, row, text, call));
    forget(reading, call);
  }
  return true;
}

export function readPreload(reading: Reading, row: Row, name: string, text: string): void {
  const arrival = {
    id: `load:${row.uuid}:${name}`,
    trigger: "preload",
    time: row.time,
    afterCalls: 0,
  } as const;
  load(reading, arrival, bodyFrom(reading, row, text, { name, hasArguments: false }));
}

/** The first row of a forked skill's thread. The caller's file reports the same load under the same id. */
export function readForkBody(reading: Reading, row: Row, text: string): void {
  const { thread } = reading;
  const call = (findOrigin(reading, thread.id) ?? findOrigin(reading, row.promptId))?.fork;
  if (!call && !folderOfBody(text)) return;
  const body = bodyFrom(reading, row, text, call ?? {});
  if (!call && !text.includes("\nARGUMENTS: ")) body.version = undefined;
  load(reading, { id: `fork:${thread.id}`, trigger: call?.trigger, time: row.time, afterCalls: 0 }, body);
  thread.forkOf = body.skill;
}

/** Counts a fork from the caller's side, so that it is not lost with the subagent's file. */
export function launchFork(reading: Reading, row: Row, agentId: string, call: SkillCall): void {
  const { name, trigger, hasArguments } = call;
  const skill = listedName(reading, name) ?? name;
  noteOrigin(reading, { key: agentId, task: reading.thread.task?.id, fork: { name, trigger, hasArguments } });
  const parent = trigger === "model" ? parentOf(reading, skill, call.afterCalls) : undefined;
  const place = { id: `fork:${agentId}`, time: row.time, thread_id: agentId, after_calls: 0 };
  emit(reading, { type: "skill.loaded", ...place, skill, trigger, parent });
}

export function readSkillResult(reading: Reading, row: Row, call: SkillCall, result: Fields, error?: string) {
  const agentId = string(result.agentId);
  if (error === undefined && result.status !== "forked") {
    if (call.stage === "called") call.stage = "launched";
    call.time = row.time;
    call.mayRunShell = Array.isArray(result.allowedTools) && result.allowedTools.some(isShellRule);
    return;
  }
  forget(reading, call);
  if (error === undefined) launchFork(reading, row, agentId ?? call.id, call);
  else if (!error.includes("[Request interrupted")) failLoad(reading, { ...call, time: row.time }, error);
}

/** An inline command needs a rule of its own, such as Bash(git status). */
const isShellRule = (rule: unknown) => typeof rule === "string" && rule.startsWith("Bash(");

const REASONS: [RegExp, FailureKind, string][] = [
  [
    /^(?:<tool_use_error>|Error: )?Shell command|^Bash command (?:failed|permission)/,
    "load",
    "An inline command failed",
  ],
  [/Unknown (?:skill|(?:slash )?command)/, "unknown", "Unknown skill"],
  [/disable-model-invocation/, "refused", "Only the user may invoke this skill"],
  [
    /skillOverrides|is disabled|not (?:in the allow|allowed|available)/i,
    "refused",
    "The skill is turned off",
  ],
  [
    /permission|denied|rejected|blocked|doesn't want|hook|^Execute skill/i,
    "refused",
    "Permission was refused",
  ],
  [/InputValidationError|Invalid skill/, "other", "The call was malformed"],
];

/** Claude Code's own wording can quote a command or arguments, so a fixed phrase stands for it. */
export function failLoad(reading: Reading, call: Pick<SkillCall, "id" | "name" | "time">, error: string) {
  const [, kind, headline] = REASONS.find(([sign]) => sign.test(error)) ?? [
    0,
    "load",
    "The skill did not load",
  ];
  const name = skillName(call.name);
  const skill = kind === "unknown" ? name : (listedName(reading, name) ?? name);
  const message = kind === "load" ? failureMessage(headline, error, reading.options.prompts) : headline;
  emit(reading, { type: "skill.failed", id: `failure:${call.id}`, time: call.time, skill, kind, message });
}

/** Once the model has answered or the user has gone on, no body is still to come. */
export function settleSkillCalls(reading: Reading): void {
  for (const call of skillCalls(reading)) {
    if (call.stage === "called") continue;
    forget(reading, call);
    const listed = listedName(reading, call.name);
    const skill = listed ?? call.name;
    const unseen = { skill, mentions: [], scripts: [] };
    if (call.unlisted) {
      if (listed) load(reading, arrivalOf(call), { ...call.unlisted, skill });
    } else if (call.stage === "repeated") {
      load(reading, arrivalOf(call), reading.thread.bodies.find((body) => body.skill === skill) ?? unseen);
    } else if (reading.state.lostLine) {
      load(reading, arrivalOf(call), unseen);
    } else if (call.trigger === "model") {
      const failure = { skill, kind: "load", message: "The call succeeded, but no body arrived" } as const;
      emit(reading, { type: "skill.failed", id: `failure:${call.id}`, time: call.time, ...failure });
    }
  }
}
