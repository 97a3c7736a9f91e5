import type { EventInput, Outcome } from "@/core/events";
import { estimateTokens } from "@/core/token-estimate";
import { normalPath } from "../../shell/paths";
import { listingEvents, type Offer, offersIn } from "../listing";
import { embeddedJson, fieldsOf, listOf, nameOf, type OtlpRecord, textOf } from "../record";
import { isRatingCommand, type Sender, serviceOf, sessionOf } from "../sender";
import { fileEvents, readerLine, shellLine } from "../skill-files";

/** OTLP has no id for a turn, so records join their task by time. */
export const openCode: Sender = {
  agent: () => "opencode",
  recognises: (record) => serviceOf(record) === "opencode" || record.resource.has("opencode.client"),
  read(record) {
    if (record.kind === "log") return readLog(record);
    if (record.name === "ai.toolCall") return readToolCall(record);
    // Its parent span repeats the usage.
    return record.name === "ai.streamText.doStream" ? readRequest(record) : [];
  },
  place: (record) => ({
    session_id:
      loggedSession(record) ??
      record.attributes.name("ai.telemetry.metadata.sessionId") ??
      sessionOf(record, "session.id"),
    agent_version: record.resource.name("service.version"),
  }),
};

/** A log's details are almost JSON: they can hold a bare `undefined`. */
const loggedSession = ({ body }: OtlpRecord) =>
  /"(?:session\.)?id":"(ses_\w{1,200})"/.exec(body[1] ?? "")?.[1];

function readLog({ body: [message, details = ""] }: OtlpRecord): EventInput[] {
  if (message === "loop" && /"step":0\b/.test(details)) return [{ type: "task.started" }];
  // A subagent has a session of its own, and nothing ties that to its parent's task.
  return message === "created" && /"parentID":"ses_/.test(details) ? [{ type: "session.helper" }] : [];
}

function readToolCall({ attributes, time, durationMs, error }: OtlpRecord): EventInput[] {
  const tool = attributes.text("ai.toolCall.name");
  const given = attributes.json("ai.toolCall.args");
  const result = attributes.json("ai.toolCall.result");
  const output = textOf(result.output);
  const tokens = output === undefined ? undefined : estimateTokens(output);

  if (tool === "skill") {
    const skill = nameOf(given.name, "The skill's name");
    const load = { trigger: "model", latency_ms: durationMs, tokens } as const;
    if (error === undefined)
      return [skill ? { type: "skill.loaded", skill, ...load } : { type: "skill.unnamed", ...load }];
    return skill && !isAbort(error) ? [{ type: "skill.failed", skill, ...causeOf(error) }] : [];
  }
  if (error !== undefined) return [];

  const call = { time, output, tokens, trigger: "read" } as const;
  if (tool === "read")
    return fileEvents({ ...call, failed: false, line: readerLine(textOf(given.filePath)) });
  if (tool !== "bash") return [];
  const { exit } = fieldsOf(result.metadata);
  const ending = typeof exit === "number" ? { exitCode: exit, failed: exit !== 0 } : { failed: false };
  return fileEvents({ ...call, ...ending, line: shellLine(textOf(given.command), textOf(given.workdir)) });
}

const isAbort = (error: string) => /\baborted\b|AbortError/i.test(error.slice(0, 100).replace(/".*/, ""));

function causeOf(error: string) {
  if (/^Skill .{0,300}not found/.test(error)) return { kind: "unknown", message: "Unknown skill" } as const;
  if (/^The user (?:has specified a rule|rejected)/.test(error)) {
    return { kind: "refused", message: "Permission was refused" } as const;
  }
  return { kind: "load", message: "The skill did not load" } as const;
}

function readRequest(record: OtlpRecord): EventInput[] {
  const { attributes, time, durationMs = 0 } = record;
  // A request for a title or a summary is offered no tools.
  if (attributes.has("ai.prompt.messages") && !attributes.has("ai.prompt.tools")) return [];
  const messages = listOf(embeddedJson(attributes.text("ai.prompt.messages"))).map(fieldsOf);
  const offers = offersIn(
    messages
      .filter(({ role }) => role === "system")
      .map(contentOf)
      .join("\n"),
  );
  const events = [...listingEvents(offers), ...pastedSkill(messages.at(-1), offers)];

  const input_tokens = attributes.number("ai.usage.inputTokens");
  if (record.error === undefined || input_tokens !== undefined) {
    const cached_tokens = attributes.number("ai.usage.cachedInputTokens");
    const output_tokens = attributes.number("ai.usage.outputTokens");
    events.push({
      type: "model.called",
      model: attributes.name("ai.model.id"),
      input_tokens,
      cached_tokens,
      output_tokens,
    });
  }
  const outcome = outcomeOf(record);
  return outcome ? [...events, { type: "task.ended", time: time + durationMs, outcome }] : events;
}

function outcomeOf({ attributes, error }: OtlpRecord): Outcome | undefined {
  if (error !== undefined) return isAbort(error) ? "interrupted" : "failure";
  return attributes.text("ai.response.finishReason") === "stop" ? "success" : undefined;
}

const contentOf = ({ content }: Record<string, unknown>): string =>
  textOf(content) ??
  listOf(content)
    .map((part) => textOf(fieldsOf(part).text))
    .join("\n");

/** A typed /name calls no tool: the body is pasted into the user's message, and ends with its folder. */
function pastedSkill(message: Record<string, unknown> | undefined, offers: Offer[] = []): EventInput[] {
  if (message?.role !== "user") return [];
  const text = contentOf(message);
  const ending = /^Base directory for this skill: (.{1,4096})\nRelative paths in this skill.*/m.exec(text);
  const directory = ending?.[1] && normalPath(ending[1]);
  const skill = directory && offers.find((offer) => offer.directory === directory)?.name;
  if (!ending || !skill || isRatingCommand(skill)) return [];
  const tokens = estimateTokens(text.slice(0, ending.index + ending[0].length));
  // A request that is tried again holds the same message.
  return [{ type: "skill.loaded", skill, trigger: "user", tokens, inferred: "read" }];
}
