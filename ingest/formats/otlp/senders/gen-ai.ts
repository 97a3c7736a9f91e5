import type { EventInput, Rating } from "@/core/events";
import { LIMITS } from "@/core/limits";
import { normalPath } from "../../shell/paths";
import { type OtlpRecord, RecordFault } from "../record";
import type { Sender } from "../sender";

const MODEL_CALLS = /^(?:chat|generate_content|text_completion)$/;
const SKILL_STEPS = /^(?:execute_tool|(?:load|activate|invoke|use)[_.]skill(?:_resource)?|skill[_.]load)$/;
/** On these a skill's name says only which skill was at work. */
const OTHER_OPERATIONS = /^(?:(?:invoke|create)_agent|invoke_workflow|embeddings|retrieval|plan)$/;
const EVALUATION = "gen_ai.evaluation.result";
const GOOD = /^(?:good|pass(?:ed)?|correct|relevant|helpful|positive|success|thumbs?.?up|up|like)$/;
const BAD =
  /^(?:bad|fail(?:ed|ure)?|incorrect|(?:ir|not.)relevant|(?:un|not.)helpful|negative|thumbs?.?down|down|dislike)$/;
const NEITHER = /^(?:fine|neutral|ok(?:ay)?|skip(?:ped)?|unknown)$/;
/** For these a high score is the bad one. */
const MEASURES_A_FAULT = /toxic|hallucin|harm|bias|error|violen|refus|inject|leak|risk/i;
/** For these a 1 can be the lowest of five as well as the highest of one. */
const MAY_START_AT_ONE =
  /star(?!t)|(?<!e)rating|likert|nps|csat|satisf|grade|scale|rank|points|out.?of|\d.?(?:-|_|to).?\d|(?:user|human|feedback).?score/i;
const BY_A_PERSON = /user|human|thumb|feedback/i;

/** One load may be in a span, a log and an agent's own record. As sources of their own, they count once. */
const LOG_SOURCE = "otlp/gen-ai-logs";
const SPAN_SOURCE_WITHIN_AGENT = "otlp/gen-ai-spans";

/** Any other sender, by OpenTelemetry's GenAI conventions. One trace is one task. */
export const genAi: Sender = {
  agent: ({ resource }) => resource.name("service.name")?.replace(/^unknown_service.*/, "") || undefined,
  recognises: () => true,
  read(record) {
    if (record.name === EVALUATION) return readEvaluation(record);
    return [...readSkillStep(record), ...(record.kind === "span" ? readSpan(record) : [])];
  },
  place(record) {
    const name = (...keys: string[]) =>
      record.attributes.name(...keys) ?? record.span?.attributes.name(...keys);
    const sessionKeys = ["gen_ai.conversation.id", "session.id"];
    return {
      session_id: name(...sessionKeys) ?? record.resource.name(...sessionKeys),
      task_id: name("skillwatch.task_id") ?? record.traceId,
      agent_version: record.resource.name("service.version"),
    };
  },
};

/** Skills and ratings in the records that a known agent's reader passes over. Its own records give the tasks. */
export const genAiWithin = (agent: Sender): Sender => ({
  ...genAi,
  agent: agent.agent,
  read: (record) =>
    record.name === EVALUATION
      ? readEvaluation(record)
      : readSkillStep(record).map((event) => ({ source: SPAN_SOURCE_WITHIN_AGENT, ...event })),
  place(record) {
    const { attributes, traceId } = record;
    const place = genAi.place(record);
    const session_id = place.session_id ?? attributes.name("conversation.id");
    const named = attributes.name("prompt.id") ?? (place.task_id === traceId ? undefined : place.task_id);
    return { session_id, task_id: named ?? (session_id ? undefined : traceId) };
  },
});

const operationOf = ({ attributes }: OtlpRecord) =>
  attributes.text("gen_ai.operation.name") ?? "execute_tool";

const hasFailed = ({ error, attributes }: OtlpRecord) =>
  error !== undefined || attributes.has("error.type") || attributes.has("exception.type");

function readSkillStep(record: OtlpRecord): EventInput[] {
  const operation = operationOf(record);
  if (MODEL_CALLS.test(operation) || OTHER_OPERATIONS.test(operation)) return [];
  const skill = record.attributes.name("gen_ai.skill.name");
  if (!skill) return [];
  if (!SKILL_STEPS.test(operation)) {
    throw new RecordFault(
      "unknown_operation",
      'it names a skill under an unknown operation: set gen_ai.operation.name to "execute_tool"',
    );
  }
  const events = skillEvents(record, skill, hasFailed(record));
  if (record.kind === "span") return events;
  // The span that holds this event knows better how the step ended.
  const { span } = record;
  const isSaidBySpan =
    span &&
    SKILL_STEPS.test(operationOf(span)) &&
    span.attributes.name("gen_ai.skill.name") === skill &&
    !record.attributes.has("gen_ai.skill.resource.name");
  return isSaidBySpan ? [] : events.map((event) => ({ ...event, source: LOG_SOURCE }));
}

function readSpan(record: OtlpRecord): EventInput[] {
  const { attributes, time, durationMs } = record;
  const operation = operationOf(record);
  const failed = hasFailed(record);

  if (operation === "invoke_agent") {
    // Of nested agents the outermost starts first and ends last, so its figures are the ones that stand.
    const ending = { time: time + (durationMs ?? 0), duration_ms: durationMs };
    return [
      { type: "task.started" },
      { type: "task.ended", ...ending, outcome: failed ? "failure" : "success" },
    ];
  }
  const input_tokens = attributes.number("gen_ai.usage.input_tokens");
  if (!MODEL_CALLS.test(operation) || (failed && input_tokens === undefined)) return [];
  return [
    {
      type: "model.called",
      model: attributes.name("gen_ai.request.model", "gen_ai.response.model"),
      input_tokens,
      cached_tokens: attributes.number("gen_ai.usage.cache_read.input_tokens"),
      output_tokens: attributes.number("gen_ai.usage.output_tokens"),
    },
  ];
}

/** Tool names differ by framework, so the attributes say whether it is a load, a read or a command. */
function skillEvents({ attributes, durationMs }: OtlpRecord, skill: string, failed: boolean): EventInput[] {
  const resource = attributes.text("gen_ai.skill.resource.name");
  const path = resource && pathInSkill(resource);
  const exit_code = attributes.number("process.exit.code");
  const isCommand =
    exit_code !== undefined ||
    attributes.has("process.executable.name") ||
    attributes.has("process.executable.path");
  // A status message can quote anything. `error.type` is meant to be a short code.
  const code = /^[\w.:-]{1,80}$/.exec(attributes.text("error.type") ?? "")?.[0];
  const use: EventInput[] = path ? [{ type: "skill.used", skill, path }] : [];

  if (isCommand) {
    if (!failed && !exit_code) return use;
    const message = exit_code ? `Exit code ${exit_code}` : code;
    return [...use, { type: "skill.failed", skill, kind: "script", path, exit_code, message }];
  }
  if (resource) return failed ? [{ type: "skill.failed", skill, kind: "other", path, message: code }] : use;
  if (failed) return [{ type: "skill.failed", skill, kind: kindOf(code ?? ""), message: code }];
  const tokens = attributes.number("skillwatch.skill.tokens");
  const version = attributes.name("skillwatch.skill.version");
  return [{ type: "skill.loaded", skill, trigger: "model", latency_ms: durationMs, tokens, version }];
}

function kindOf(code: string) {
  if (/not.?found|unknown/i.test(code)) return "unknown";
  return /denied|refused|forbidden|permission|disabled/i.test(code) ? "refused" : "load";
}

function pathInSkill(resource: string): string | undefined {
  const path = resource.length <= LIMITS.pathLength ? normalPath(resource) : "/";
  return /^(?:[/~]|\.\.(?:\/|$)|\w+:)/.test(path) ? undefined : path;
}

function readEvaluation(record: OtlpRecord): EventInput[] {
  const { attributes } = record;
  // The evaluator failed, which says nothing about the task.
  if (attributes.has("error.type")) return [];
  const rating = ratingOf(record);
  if (!rating) return [];
  const { session_id, task_id } = genAi.place(record);
  if (!session_id && !task_id) {
    throw new RecordFault(
      "no_task",
      "an evaluation needs the trace id of its task, or gen_ai.conversation.id",
    );
  }
  const by = BY_A_PERSON.test(attributes.name("gen_ai.evaluation.name") ?? "") ? "person" : "judge";
  return [{ type: "feedback", rating, by, comment: attributes.text("gen_ai.evaluation.explanation") }];
}

function ratingOf({ attributes }: OtlpRecord): Rating | undefined {
  const label = attributes.name("gen_ai.evaluation.score.label")?.toLowerCase() ?? "";
  if (GOOD.test(label)) return "good";
  if (BAD.test(label)) return "bad";
  if (NEITHER.test(label)) return undefined;

  const score = attributes.number("gen_ai.evaluation.score.value");
  const name = attributes.name("gen_ai.evaluation.name") ?? "";
  const isAmbiguous = score === 1 && MAY_START_AT_ONE.test(name) && !/thumb/i.test(name);
  if (score === undefined || Math.abs(score) > 1 || isAmbiguous || MEASURES_A_FAULT.test(name)) {
    throw new RecordFault(
      "no_rating",
      'its score has no known scale: set gen_ai.evaluation.score.label to "good" or "bad"',
    );
  }
  if (score === 0.5) return undefined;
  return score > 0.5 ? "good" : "bad";
}
