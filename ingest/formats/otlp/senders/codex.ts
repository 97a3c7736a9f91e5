import type { EventInput } from "@/core/events";
import { type OtlpRecord, textOf } from "../record";
import { beganAt, isRatingCommand, type Sender, serviceOf, sessionOf } from "../sender";
import { fileEvents, shellLine } from "../skill-files";

/** The `exec` tool runs JavaScript, and each command that this starts has a record of its own. */
const SHELL_TOOLS = /^(?:exec_command|shell|shell_command|local_shell)$/;

/** Under any other name its logs are still known, by their own names. */
const SERVICES = /^codex[_-](?:cli_rs|exec|tui|vscode|desktop|sdk_ts|(?:app|mcp|exec)[_-]server)$/;

const SCOPES = new Map([
  ["repo", "project"],
  ["user", "personal"],
  ["system", "bundled"],
  ["admin", "managed"],
]);

const READERS = new Map<string, (record: OtlpRecord) => EventInput[]>([
  ["codex.conversation_starts", readConversation],
  ["codex.user_prompt", () => [{ type: "task.started" }]],
  ["codex.skill_invocation", readInvocation],
  ["codex.tool_result", readToolResult],
  ["codex.sse_event", readUsage],
]);

/** Only skill invocations have a turn id, so none is used: all records join their task by time. */
export const codex: Sender = {
  agent: () => "codex",
  recognises: (record) => SERVICES.test(serviceOf(record)) || record.name.startsWith("codex."),
  read: (record) => (record.kind === "log" && READERS.get(record.name)?.(record)) || [],
  place: (record) => ({
    session_id: sessionOf(record, "conversation.id"),
    agent_version: record.attributes.name("app.version"),
  }),
  neverRetries: true,
};

/** The terminal UI writes a title in a hidden conversation, which repeats the prompt and its `$name`. */
function readConversation(record: OtlpRecord): EventInput[] {
  const { attributes } = record;
  const isHeadless = [serviceOf(record), attributes.text("originator")].includes("codex_exec");
  const canDoNothing =
    attributes.text("sandbox_policy") === "read-only" &&
    attributes.text("approval_policy") === "never" &&
    !attributes.text("mcp_servers");
  return canDoNothing && !isHeadless ? [{ type: "session.helper", tentative: true }] : [];
}

function readInvocation({ attributes }: OtlpRecord): EventInput[] {
  const skill = attributes.name("skill.name");
  const scope = SCOPES.get(attributes.text("skill.scope") ?? "");
  const isTyped = attributes.text("skill.invocation_type") === "explicit";
  if (!skill) return [{ type: "skill.unnamed", scope, trigger: isTyped ? "user" : "model" }];
  if (!isTyped) return [{ type: "skill.loaded", skill, scope, trigger: "model", inferred: "touch" }];
  return isRatingCommand(skill) ? [] : [{ type: "skill.loaded", skill, scope, trigger: "user" }];
}

/** Codex notes only a command's first skill, so the command itself is read too. */
function readToolResult(record: OtlpRecord): EventInput[] {
  const { attributes } = record;
  // A subagent has a conversation of its own, and nothing ties that to its parent's task.
  if (attributes.text("agent_name")?.startsWith("/root/"))
    return [{ type: "session.helper", id: "subagent" }];
  if (!SHELL_TOOLS.test(attributes.text("tool_name") ?? "")) return [];
  const { cmd, command, workdir } = attributes.json("arguments");
  const words = Array.isArray(command) ? command.map((word) => quoted(textOf(word))).join(" ") : command;

  const text = attributes.text("output") ?? "";
  const bodyAt = /^Output:$/m.exec(text.slice(0, 500));
  const head = text.slice(0, bodyAt?.index ?? 0);
  const figure = (pattern: RegExp) => Number(pattern.exec(head)?.[1] ?? Number.NaN);
  const exitCode = figure(/^(?:Process exited with code|Exit code:) (-?\d{1,10})$/m);
  const tokens = figure(/^Original token count: (\d{1,9})$/m);
  const hasExited = !Number.isNaN(exitCode);
  // `success` says only that the command was allowed to run.
  if (!hasExited && attributes.flag("success") === false) return [];

  return fileEvents({
    line: shellLine(textOf(cmd ?? words), textOf(workdir)),
    time: beganAt(record),
    failed: hasExited && exitCode !== 0,
    exitCode: hasExited ? exitCode : undefined,
    output: text.slice(head.length),
    tokens: Number.isNaN(tokens) ? undefined : tokens,
    latencyMs: attributes.number("duration_ms"),
    trigger: "model",
  });
}

const quoted = (word = "") => `'${word.replaceAll("'", `'\\''`)}'`;

/** Each response is logged as completed twice, once with its usage. */
function readUsage({ attributes }: OtlpRecord): EventInput[] {
  const input_tokens = attributes.number("input_token_count");
  if (attributes.text("event.kind") !== "response.completed" || input_tokens === undefined) return [];
  const cached_tokens = attributes.number("cached_token_count");
  const output_tokens = attributes.number("output_token_count");
  return [
    { type: "model.called", model: attributes.name("model"), input_tokens, cached_tokens, output_tokens },
  ];
}
