import type { FailureKind } from "@/core/events";
import { estimateTokens } from "@/core/token-estimate";
import { versionHash } from "@/core/version-hash";
import { failureMessage } from "../shell/failure-message";
import { count, type Fields, integer, object, skillName, string, tagged } from "../thread/fields";
import { readCall, shellCall } from "../thread/file-calls";
import { readFileResult } from "../thread/file-results";
import { failLoad, type Load, load } from "../thread/loads";
import type { Reading } from "../thread/state";
import { FOOTER } from "./pasted-skill";

const TICK_MS = 0.002;

const HEADER = /^<skill_content name=.*>\r?\n# Skill: .*\r?\n/;

/** How versions from before `<skill_content>` begin. The body is all the rest. */
const EARLY_HEADER = /^## Skill: .*\r?\n\r?\n\*\*Base directory\*\*: .*\r?\n/;

const REASONS: [RegExp, FailureKind, string][] = [
  [/Skill ".*" not found/s, "unknown", "Unknown skill"],
  [/specified a rule/, "refused", "The skill is turned off"],
  [/rejected permission/, "refused", "Permission was refused"],
  [/invalid arguments/i, "other", "The call was malformed"],
];

type Moment = Pick<Load, "id" | "time" | "afterCalls">;

export function readToolPart(reading: Reading, part: Fields, messageEnd: number): void {
  const state = object(part.state);
  const id = string(part.id);
  const { task } = reading.thread;
  if (!id || !task) return;
  // Calls that run side by side reach the model in the order in which it made them.
  task.lastAt = Math.max(count(object(state.time).end) || messageEnd, task.lastAt + TICK_MS);
  const moment = { id, time: task.lastAt, afterCalls: task.calls };
  if (part.tool !== "skill") {
    if (state.status === "completed") readFileTool(reading, part.tool, state, moment);
  } else if (state.status === "completed") readSkill(reading, state, moment);
  else if (state.status === "error") {
    readSkillError(reading, moment, skillName(object(state.input).name), string(state.error) ?? "");
  }
}

function readSkill(reading: Reading, state: Fields, moment: Moment): void {
  const metadata = object(state.metadata);
  const output = string(state.output) ?? "";
  const body = metadata.truncated ? undefined : bodyOf(output);
  const [start, end] = [count(object(state.time).start), count(object(state.time).end)];
  load(reading, {
    ...moment,
    skill: string(metadata.name) ?? skillName(object(state.input).name),
    trigger: "model",
    folder: string(metadata.dir),
    tokens: estimateTokens(output) || undefined,
    version: body === undefined ? undefined : versionHash(body),
    latencyMs: start && end >= start ? end - start : undefined,
  });
}

function readFileTool(reading: Reading, tool: unknown, state: Fields, moment: Moment): void {
  const input = object(state.input);
  const metadata = object(state.metadata);
  const output = string(state.output) ?? "";
  const result = { ...moment, truncated: metadata.truncated === true, trigger: "read" } as const;
  const path = tool === "read" ? string(input.filePath) : undefined;
  const command = tool === "bash" ? string(input.command) : undefined;
  if (path) {
    const call = readCall(reading, path, count(input.offset) <= 1);
    if (call) readFileResult(reading, call, { ...result, output: withoutNumbers(output), failed: false });
  } else if (command) {
    const call = shellCall(reading, command, string(input.workdir));
    const exitCode = integer(metadata.exit);
    if (call) readFileResult(reading, call, { ...result, output, exitCode, failed: Boolean(exitCode) });
  }
}

function bodyOf(output: string): string | undefined {
  if (EARLY_HEADER.test(output)) return output.replace(EARLY_HEADER, "");
  const end = output.search(FOOTER);
  return HEADER.test(output) && end >= 0 ? output.slice(0, end).replace(HEADER, "") : undefined;
}

/** The file's own text, from the read tool's numbered lines. */
function withoutNumbers(output: string): string {
  const lines = (tagged(output, "content") ?? output).split("\n");
  const numbered = lines.flatMap((line) => /^\d+[:|] ?(.*)/s.exec(line)?.[1] ?? []);
  return numbered.length > 0 ? numbered.join("\n") : output;
}

function readSkillError(reading: Reading, { id, time }: Moment, skill: string, error: string) {
  if (/^Tool execution aborted/.test(error)) return;
  const [, kind, message] = REASONS.find(([sign]) => sign.test(error)) ?? [
    0,
    "load",
    failureMessage("The skill did not load", error, false),
  ];
  failLoad(reading, { id, time, skill, kind, message });
}
