import { object, objects, string } from "@/ingest/formats/claude-code/row";
import type { Environment } from "../../hook/profile";
import type { Hook } from "../../hook/run-hook";
import { RATE_COMMAND } from "./names";

type Payload = Record<string, unknown>;

/** What hooks know and transcripts do not. */
export interface Note {
  latency?: { load: string; ms: number };
  contextWindow?: number;
}

export async function onHook(payload: Payload, hook: Hook<Note>): Promise<object | undefined> {
  const session = string(payload.session_id);
  if (!session) return undefined;
  const event = payload.hook_event_name;
  const signal = {
    session,
    file: string(payload.transcript_path),
    folder: hook.environment.CLAUDE_PROJECT_DIR || string(payload.cwd),
    note: noteOf(payload),
    ended: event === "SessionEnd" || undefined,
  };

  if (event === "UserPromptExpansion") {
    if (payload.command_name !== RATE_COMMAND) return undefined;
    // Blocking the command is what keeps it from the model.
    return {
      decision: "block",
      reason: await hook.rate(signal, "/rate", string(payload.command_args) ?? ""),
    };
  }

  hook.signal(signal);
  const isDone =
    event === "Stop" && !payload.agent_id && !objects(payload.background_tasks).some(isAgentAtWork);
  const question = isDone && isAttended(hook.environment) && hook.question("/rate");
  return question ? { systemMessage: question } : undefined;
}

function noteOf(payload: Payload): Note | undefined {
  const size = object(payload.context_window).context_window_size;
  const contextWindow = typeof size === "number" && size > 0 && !payload.agent_id ? size : undefined;
  const latency = payload.hook_event_name === "PostToolUse" ? latencyOf(payload) : undefined;
  return latency || contextWindow ? { latency, contextWindow } : undefined;
}

function latencyOf({ tool_name, tool_use_id, tool_response, duration_ms: ms }: Payload): Note["latency"] {
  if (tool_name !== "Skill" || typeof ms !== "number" || ms < 0) return undefined;
  const { status, background, agentId } = object(tool_response);
  if (status !== "forked") return { load: `load:${tool_use_id}`, ms };
  // A fork in the foreground is timed to its end, and one in the background to its launch.
  return background === true ? { load: `fork:${agentId}`, ms } : undefined;
}

/** A shell job, such as a development server, can outlast every task. */
const isAgentAtWork = ({ type, status }: Payload) =>
  !/shell|bash|monitor/.test(String(type)) && !/completed|failed|killed|stopped/.test(String(status));

/** Older versions show a headless run only by their entry point. */
function isAttended({ CLAUDE_CODE_SESSION_ATTENDED: attended, CLAUDE_CODE_ENTRYPOINT: entry }: Environment) {
  return attended ? attended === "1" : !/^sdk|^mcp|action/.test(entry ?? "");
}
