import type { EventInput } from "@/core/events";
import { listingEvents, offersIn } from "../listing";
import { embeddedJson, fieldsOf, listOf, nameOf, type OtlpRecord, textOf } from "../record";
import { beganAt, type Sender, serviceOf, sessionOf } from "../sender";
import { fileEvents, readerLine, shellLine } from "../skill-files";

const SKILL_TOOL = "activate_skill";
const CHARACTERS_PER_TOKEN = 4;

/** A longer call waited for the user's consent, and the session file dates the task from after that. */
const LONGEST_ACTIVATION_MS = 3_000;

const READERS = new Map<string, (record: OtlpRecord) => EventInput[]>([
  ["gemini_cli.user_prompt", (record) => [{ type: "task.started", id: turnOf(record) }]],
  ["gemini_cli.tool_call", readToolCall],
  ["gemini_cli.api_response", readResponse],
  ["gemini_cli.chat_compression", readCompression],
  ["gen_ai.client.inference.operation.details", readListing],
]);

/** Headless, `prompt_id` is the session's id, so records join their task by time. */
export const gemini: Sender = {
  agent: () => "gemini",
  recognises: (record) =>
    serviceOf(record) === "gemini-cli" ||
    record.name.startsWith("gemini_cli.") ||
    record.attributes.text("gen_ai.agent.name") === "gemini-cli",
  read: (record) => (record.kind === "span" ? readSpan(record) : (READERS.get(record.name)?.(record) ?? [])),
  // `service.version` is Node's.
  place: (record) => ({
    session_id: record.attributes.name("gen_ai.conversation.id") ?? sessionOf(record, "session.id"),
  }),
};

/** The terminal UI numbers its turns, from 0 in each process. */
function turnOf({ attributes, resource }: OtlpRecord): string | undefined {
  const turn = /^[^#]+########(\d+)$/.exec(attributes.name("prompt_id") ?? "")?.[1];
  return turn && `turn:${resource.name("process.pid")}:${turn}`;
}

/** The log's duration includes hooks and the wait for consent. The span's does not. */
function readSpan({ attributes, time, durationMs, error }: OtlpRecord): EventInput[] {
  if (attributes.text("gen_ai.tool.name") !== SKILL_TOOL || durationMs === undefined || error !== undefined)
    return [];
  return [{ type: "skill.timed", time: time + durationMs, latency_ms: durationMs }];
}

function readToolCall(record: OtlpRecord): EventInput[] {
  const { attributes } = record;
  const tool = attributes.text("function_name");
  const length = attributes.number("content_length");
  const tokens = length === undefined ? undefined : Math.ceil(length / CHARACTERS_PER_TOKEN);
  if (tool === SKILL_TOOL) return readActivation(record, tokens);
  if (attributes.flag("success") === false) return [];

  const call = { time: record.time, tokens, trigger: "read" } as const;
  const given = attributes.json("function_args");
  if (tool === "read_file") {
    return fileEvents({
      ...call,
      failed: false,
      line: readerLine(textOf(given.file_path ?? given.absolute_path)),
    });
  }
  if (tool !== "run_shell_command") return [];
  // `success` stays true when the command fails.
  const { exitCode } = attributes.json("metadata");
  const ending = typeof exitCode === "number" ? { exitCode, failed: exitCode !== 0 } : { failed: false };
  return fileEvents({ ...call, ...ending, line: shellLine(textOf(given.command), textOf(given.dir_path)) });
}

function readActivation(record: OtlpRecord, tokens: number | undefined): EventInput[] {
  const { attributes, time } = record;
  const skill = nameOf(attributes.json("function_args").name, "The skill's name");
  // A typed /name activates the skill before the prompt is logged, so either may be the turn's start.
  const id = turnOf(record);
  const start: EventInput[] = id
    ? [{ type: "task.started", id, time: Math.max(beganAt(record), time - LONGEST_ACTIVATION_MS) }]
    : [];

  // Nothing says whether a subagent made the call.
  const call = skill && { skill, as_typed: true };
  if (attributes.flag("success") !== false) {
    const load = { tokens, latency_ms: attributes.number("duration_ms") };
    return [...start, call ? { type: "skill.loaded", ...call, ...load } : { type: "skill.unnamed", ...load }];
  }
  if (!call) return start;
  if (attributes.text("decision") === "reject") {
    return [...start, { type: "skill.failed", ...call, kind: "refused", message: "Permission was refused" }];
  }
  const isUnknown = attributes.text("error_type") === "invalid_tool_params";
  const failure = isUnknown
    ? ({ kind: "unknown", message: "Unknown or disabled skill" } as const)
    : ({ kind: "load", message: "The skill did not load" } as const);
  return [...start, { type: "skill.failed", ...call, ...failure }];
}

/** Routing, summaries and loop checks have other roles. So have subagents, whose threads have no id here. */
function readResponse(record: OtlpRecord): EventInput[] {
  const { attributes } = record;
  if ((attributes.text("role") ?? "main") !== "main") return [];
  return [
    {
      type: "model.called",
      time: beganAt(record),
      model: attributes.name("model"),
      input_tokens: attributes.number("input_token_count"),
      cached_tokens: attributes.number("cached_content_token_count"),
      output_tokens: attributes.number("output_token_count"),
    },
  ];
}

/** A summary that is no shorter is logged too, and then thrown away. */
function readCompression({ attributes }: OtlpRecord): EventInput[] {
  const isShorter = (attributes.number("tokens_after") ?? 0) < (attributes.number("tokens_before") ?? 0);
  return isShorter ? [{ type: "context.compacted" }] : [];
}

/** The system prompt is logged with each request, and again with its response. */
function readListing({ attributes }: OtlpRecord): EventInput[] {
  if (attributes.has("gen_ai.usage.input_tokens")) return [];
  const parts = listOf(embeddedJson(attributes.text("gen_ai.system_instructions")));
  return listingEvents(offersIn(parts.map((part) => textOf(fieldsOf(part).content)).join("\n")));
}
