import { folderOfBody } from "./body-text";
import { awaitsBody, readBody, readForkBody, readPreload, readSkillResult } from "./loads";
import { readNotice } from "./notices";
import type { Reading } from "./reading";
import {
  joinTask,
  newRequest,
  readCommand,
  readCommandOutput,
  readPrompt,
  readUnknownCommand,
  startCommand,
} from "./requests";
import { type Fields, object, objects, type Row, skillName, string, tagged, textOf } from "./row";
import { decidingScripts, readFileResult } from "./skill-files";
import { remember } from "./state";
import { adoptPrompt, advance, resumeTask } from "./tasks";

const LOCAL_CAVEAT = /^(?:<local-command-caveat>|Caveat: The messages below)/;
const NOT_A_PROMPT = /^<(?:bash-(?:input|stdout|stderr)|user-memory-input|user-prompt-submit-hook)>/;
const NOTICE = /^<(?:task|bash|agent)-notification>/;
/** What an editor or Claude Code puts before the words that the user typed. */
const ADDED_CONTEXT = /^(?:<(ide_[a-z_]+|system-reminder)>[\s\S]*?<\/\1>\s*)+/;
const MOST_JOBS = 50;

/** Rows of type "user" hold prompts, but also tool results, bodies, commands and notices. */
export function readUserRow(reading: Reading, row: Row): void {
  const { thread } = reading;
  const { fields } = row;
  const { content } = object(fields.message);
  const results = objects(content).filter((block) => block.type === "tool_result");
  if (thread.id && !thread.task) joinTask(reading, row);
  for (const result of results) readToolResult(reading, row, result);
  if (fields.isCompactSummary) return;

  const text = textOf(content).trimStart();
  const isNotice = fields.turnOrigin === "task_notification" || NOTICE.test(text);
  if (text.startsWith("[Request interrupted by user")) interrupt(reading, row);
  else if (results.length > 0) return;
  else if (isNotice) followNotice(reading, row, text);
  else if (text.startsWith("<command-") && text.includes("<skill-format>true"))
    readNamedBody(reading, row, text);
  else if (thread.id) readSubagentText(reading, row, text);
  else
    readMainText(
      reading,
      row,
      fields.isMeta || fields.sourceToolUseID ? text : text.replace(ADDED_CONTEXT, ""),
    );
}

function readMainText(reading: Reading, row: Row, text: string): void {
  const { thread } = reading;
  const { isMeta, sourceToolUseID, turnPromptId } = row.fields;
  if (LOCAL_CAVEAT.test(text)) thread.request = { ...newRequest(reading, row), local: true };
  else if (text.startsWith("<local-command-std")) readCommandOutput(reading, row, text);
  else if (/^<command-(?:name|message)>/.test(text)) {
    // Older versions also announce the model's own calls this way.
    if (!sourceToolUseID && !awaitsBody(reading)) readCommand(reading, row, text);
  } else if (NOT_A_PROMPT.test(text)) thread.request = newRequest(reading, row);
  else if (isMeta || sourceToolUseID || folderOfBody(text)) {
    if (/^<system-reminder>|^\[Image/.test(text)) return;
    if (!sourceToolUseID) startCommand(reading);
    // A scheduled prompt is hidden from the user, but opens a turn of its own.
    if (!readBody(reading, row, text) && turnPromptId) thread.request = newRequest(reading, row, text);
  } else if (turnPromptId || text.includes("\n") || !readUnknownCommand(reading, row, text)) {
    readPrompt(reading, row, text);
  }
}

function readSubagentText(reading: Reading, row: Row, text: string): void {
  const { isMeta, parentUuid } = row.fields;
  const { task } = reading.thread;
  if (task?.firstRow === row.uuid && !parentUuid && (isMeta || folderOfBody(text))) {
    readForkBody(reading, row, text);
  } else if (isMeta && readBody(reading, row, text)) return;
  // A subagent that had finished is given more to do.
  else if (task?.outcome && row.promptId) joinTask(reading, row);
}

/** A preloaded skill: its name in tags, then its body. */
function readNamedBody(reading: Reading, row: Row, text: string): void {
  const [, body = ""] = text.split(/<\/skill-format>\s*/, 2);
  if (!reading.thread.id && !reading.thread.task) return;
  readPreload(reading, row, skillName(tagged(text, "command-name")), body);
}

function interrupt({ thread }: Reading, row: Row): void {
  const { task } = thread;
  // After the agent has finished, what the user stops is a command.
  if (!task || (thread.request && task.outcome)) return;
  task.outcome = "interrupted";
  advance(task, row);
}

function followNotice(reading: Reading, row: Row, text: string): void {
  const task = readNotice(reading, row, text) ?? reading.thread.task;
  reading.thread.request = undefined;
  reading.thread.sinceResponse = "notice";
  if (task) resumeTask(reading, row, task);
}

function readToolResult(reading: Reading, row: Row, block: Fields): void {
  const { thread } = reading;
  const { task } = thread;
  const id = string(block.tool_use_id) ?? row.uuid;
  const call = thread.calls.find((pending) => pending.id === id);
  const result = object(row.fields.toolUseResult);
  const failed = block.is_error === true;

  if (call?.kind === "skill")
    readSkillResult(reading, row, call, result, failed ? textOf(block.content) : undefined);
  if (call?.kind === "file") {
    thread.calls = thread.calls.filter((other) => other !== call);
    readFileResult(reading, row, call, textOf(block.content), failed);
  }
  if (!task) return;

  const inBackground = result.isAsync === true || result.background === true;
  const job =
    string(result.backgroundTaskId ?? result.taskId) ?? (inBackground ? string(result.agentId) : undefined);
  const script = call?.kind === "file" ? decidingScripts(call)[0] : undefined;
  if (job) remember(task.jobs, { keys: [id, job], script }, () => false, MOST_JOBS);
  // The prompt's own row was lost, or the agent took a queued prompt into the running task.
  if (!thread.id && !task.copy && row.promptId !== task.id) adoptPrompt(reading, row, task);
}
