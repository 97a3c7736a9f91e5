import { closeSync, openSync, readSync } from "node:fs";
import { string } from "@/ingest/formats/claude-code/row";
import type { Hook } from "../../hook/run-hook";

const HEADER_BYTES = 4_096;

export function onHook(payload: Record<string, unknown>, hook: Hook): object | undefined {
  const event = payload.hook_event_name;
  // A subagent has a file of its own, which is followed apart from its session's.
  const isSubagent = event === "SubagentStop" || payload.agent_id !== undefined;
  const session = string(payload.agent_id) ?? string(payload.session_id);
  const file = string(payload.agent_transcript_path) ?? string(payload.transcript_path);
  // An ephemeral session has no file.
  if (!session || !file) return undefined;
  hook.signal({
    session,
    file,
    folder: string(payload.cwd),
    ended: event === "SessionEnd" || isSubagent || undefined,
  });
  const question = event === "Stop" && !isSubagent && isAttended(file) && hook.question();
  return question ? { systemMessage: question } : undefined;
}

/** Only the session's header says whether `codex exec` or another program started it. */
function isAttended(file: string): boolean {
  try {
    const [descriptor, header] = [openSync(file, "r"), Buffer.alloc(HEADER_BYTES)];
    readSync(descriptor, header);
    closeSync(descriptor);
    return (
      /"source":"(?:cli|vscode)"/.test(header.toString()) &&
      !/"originator":"codex_(?:exec|sdk)/.test(header.toString())
    );
  } catch {
    return false;
  }
}
