import { closeSync, openSync } from "node:fs";
import { string } from "@/ingest/formats/claude-code/row";
import type { Hook } from "../../hook/run-hook";

export function onHook(payload: Record<string, unknown>, hook: Hook): object | undefined {
  const event = payload.hook_event_name;
  const [session, file] = [string(payload.session_id), string(payload.transcript_path)];
  if (!session || !file) return undefined;
  hook.signal({ session, file, folder: string(payload.cwd), ended: event === "SessionEnd" || undefined });
  const question = event === "AfterAgent" && hasTerminal() && hook.question();
  return question ? { systemMessage: question } : undefined;
}

/** Gemini CLI does not tell a hook whether it runs headless. With no terminal, nobody is there to ask. */
function hasTerminal(): boolean {
  try {
    if (process.platform !== "win32") closeSync(openSync("/dev/tty", "r"));
    return true;
  } catch {
    return false;
  }
}
