import type { EventInput } from "@/core/events";
import { nameOf, type OtlpRecord, textOf } from "../record";
import { beganAt, isRatingCommand, type Sender, serviceOf, sessionOf } from "../sender";
import { fileEvents, readerLine, shellLine } from "../skill-files";

/** What stands for a name unless OTEL_LOG_TOOL_DETAILS is set. */
const REDACTED = /^(?:custom_skill|third-party|<REDACTED>)$/;

/** Requests that carry a thread's context, unlike those for a title, a summary or a suggestion. */
const CONVERSATION = /^(?:sdk|main|subagent|repl_main_thread|agent:)/;

const SCOPES = new Map([
  ["projectSettings", "project"],
  ["userSettings", "personal"],
  ["policySettings", "managed"],
  ["plugin", "plugin"],
  ["bundled", "bundled"],
]);

const READERS = new Map<string, (record: OtlpRecord) => EventInput[]>([
  ["user_prompt", readPrompt],
  ["skill_activated", readActivation],
  ["tool_decision", readDecision],
  ["tool_result", readToolResult],
  ["api_request", readRequest],
  ["compaction", readCompaction],
  ["feedback_survey", readSurvey],
]);

/** Its spans add nothing to its logs, and have no prompt id. */
export const claudeCode: Sender = {
  agent: () => "claude-code",
  recognises: (record) =>
    /^claude-code(?:-desktop)?$/.test(serviceOf(record)) ||
    (record.body[0] ?? record.name).startsWith("claude_code."),
  read: (record) =>
    (record.kind === "log" && READERS.get(record.name.replace(/^claude_code\./, ""))?.(record)) || [],
  place(record) {
    const task_id = record.attributes.name("prompt.id");
    const { attributes, resource } = record;
    return {
      // A team can turn the session's id off. The task's is then enough.
      session_id: task_id ? attributes.name("session.id") : sessionOf(record, "session.id"),
      task_id,
      thread_id: attributes.name("agent_id"),
      agent_version: attributes.name("app.version") ?? resource.name("service.version"),
    };
  },
};

const visible = (name: string | undefined) =>
  name && !REDACTED.test(name) ? name.replace(/^\//, "") : undefined;

function readPrompt({ attributes }: OtlpRecord): EventInput[] {
  const command = attributes.name("command_name");
  if (isRatingCommand(command)) return [];
  if (attributes.text("prompt")?.startsWith("<task-notification>")) return [{ type: "task.continued" }];
  // `command_source` is no guide: it says "builtin" for a skill that is named like one.
  return [{ type: "task.started", tentative: command === undefined ? undefined : true }];
}

function readActivation({ attributes }: OtlpRecord): EventInput[] {
  // "nested-skill" marks any load after a task's first, so it gives no parent.
  const isTyped = attributes.text("invocation_trigger") === "user-slash";
  const load = {
    trigger: isTyped ? "user" : "model",
    scope: SCOPES.get(attributes.text("skill.source") ?? ""),
  } as const;
  const typed = visible(attributes.name("skill.name"));
  // With its name hidden, a typed load may be a rating.
  if (!typed) return [{ type: "skill.unnamed", ...load, tentative: isTyped || undefined }];
  if (isTyped && isRatingCommand(typed)) return [];
  const plugin = visible(attributes.name("plugin.name"));
  const skill = plugin && !typed.includes(":") ? `${plugin}:${typed}` : typed;
  return [{ type: "skill.loaded", ...load, skill, as_typed: true }];
}

function calledSkill({ attributes }: OtlpRecord): string | undefined {
  const typed = attributes.json("tool_parameters").skill_name ?? attributes.json("tool_input").skill;
  return visible(nameOf(typed, "The skill's name"));
}

function failedCall(record: OtlpRecord, kind: "refused" | "load", message: string): EventInput[] {
  const skill = calledSkill(record);
  const call = record.attributes.name("tool_use_id");
  return skill
    ? [{ type: "skill.failed", id: call && `failure:${call}`, skill, kind, message, as_typed: true }]
    : [];
}

function readDecision(record: OtlpRecord): EventInput[] {
  const { attributes } = record;
  const isRefusal = attributes.text("tool_name") === "Skill" && attributes.text("decision") === "reject";
  return isRefusal ? failedCall(record, "refused", "Permission was refused") : [];
}

function readToolResult(record: OtlpRecord): EventInput[] {
  const { attributes } = record;
  const tool = attributes.text("tool_name");
  const failed = attributes.flag("success") === false;
  const error = attributes.text("error") ?? "";
  if (failed && /interrupt|abort/i.test(error.slice(0, 100))) return [];

  if (tool === "Skill") {
    const isInline = /^(?:Shell|Bash) command/.test(error);
    if (failed)
      return failedCall(record, "load", isInline ? "An inline command failed" : "The skill did not load");
    const latency_ms = attributes.number("duration_ms");
    if (latency_ms === undefined) return [];
    return [{ type: "skill.timed", time: beganAt(record), skill: calledSkill(record), latency_ms }];
  }

  const call = { time: record.time, failed, trigger: "read" } as const;
  if (tool === "Read")
    return fileEvents({ ...call, line: readerLine(textOf(attributes.json("tool_input").file_path)) });
  if (tool !== "Bash" && tool !== "PowerShell") return [];
  const command = attributes.json("tool_parameters").full_command ?? attributes.json("tool_input").command;
  return fileEvents({ ...call, line: shellLine(textOf(command)) });
}

function readRequest(record: OtlpRecord): EventInput[] {
  const { attributes } = record;
  if (!CONVERSATION.test(attributes.text("query_source") ?? "main")) return [];
  const fresh = attributes.number("input_tokens");
  const cached = attributes.number("cache_read_tokens");
  const written = attributes.number("cache_creation_tokens") ?? 0;
  // In the main thread `skill.name` is only the last skill loaded. In another it marks a fork.
  const forked = attributes.has("agent_id") && attributes.has("skill.name");
  return [
    {
      type: "model.called",
      time: beganAt(record),
      duration_ms: attributes.number("duration_ms"),
      model: attributes.name("model"),
      input_tokens: fresh === undefined ? undefined : fresh + (cached ?? 0) + written,
      cached_tokens: cached,
      output_tokens: attributes.number("output_tokens"),
      context_window: attributes.number("context_window_size"),
      ...(forked && { forked, skill: visible(attributes.name("skill.name")) }),
    },
  ];
}

function readCompaction({ attributes }: OtlpRecord): EventInput[] {
  if (attributes.flag("success") === false) return [];
  if (attributes.text("trigger") !== "manual") return [{ type: "context.compacted" }];
  // /compact has a prompt id of its own, and is no task.
  return attributes.has("session.id") ? [{ type: "context.compacted", task_id: undefined }] : [];
}

function readSurvey({ attributes }: OtlpRecord): EventInput[] {
  const rating = attributes.name("response")?.toLowerCase();
  const isAnswer = attributes.text("event_type") === "responded";
  const isOnTheWork = (attributes.text("survey_type") ?? "session") === "session";
  if (!isAnswer || !isOnTheWork || (rating !== "good" && rating !== "bad")) return [];
  // Its prompt id is the latest one, which may be a built-in command's.
  return [
    { type: "feedback", rating, by: "person", ...(attributes.has("session.id") && { task_id: undefined }) },
  ];
}
