import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { opencode } from "@/ingest/formats/opencode";
import { post, workerLock } from "../../hook/inbox";
import { isHeld } from "../../hook/lock";
import {
  collectorFolder,
  isAutomated,
  isOn,
  type Profile,
  personalFolder,
  readProfile,
} from "../../hook/profile";
import { drawQuestion } from "../../hook/question";
import { readRecord } from "../../hook/session-record";
import { noteError } from "../../hook/status";
import { AGENT, type Memory } from "./note";
import { watchSessions } from "./watch-sessions";

// This runs inside OpenCode. It writes one small file for a task, and leaves git and the network to a worker.

const TOAST_MS = 15_000;
const HEADLESS = ["run", "serve", "web", "acp", "github"];

interface PluginInput {
  directory?: string;
  client?: {
    session: { messages(request: { path: { id: string } }): Promise<{ data?: unknown }> };
    tui?: { showToast(request: { body: object }): Promise<unknown> };
  };
}

function startWorker(profile: Profile): void {
  if (isHeld(workerLock({ profile, agent: AGENT }))) return;
  // This process is OpenCode's own binary, not Node.js.
  const { node } = profile.config;
  const script = join(collectorFolder(), "installed", AGENT, "hook.cjs");
  const options = { cwd: profile.folder, detached: true, stdio: "ignore", windowsHide: true } as const;
  spawn(node && existsSync(node) ? node : "node", [script, "--worker"], options)
    .on("error", (error) => noteError(profile, "starting the worker", error))
    .unref();
}

/** OpenCode takes every export of this file for a plugin. */
export async function Skillwatch({ client, directory }: PluginInput) {
  const profile = isOn(process.env.SKILLWATCH_DISABLE) ? undefined : readProfile(personalFolder());
  if (!profile) return {};
  const automated = isAutomated(process.env);
  const data = opencode.defaultFolder?.(homedir(), process.env) ?? "";
  const file = resolve(data, process.env.OPENCODE_DB ?? "");
  // OpenCode can run for days, during which the user may change the settings or disconnect.
  const current = () =>
    existsSync(join(collectorFolder(), "installed", AGENT)) ? readProfile(profile.folder) : undefined;

  const sessions = watchSessions({
    prompts: () => current()?.config.prompts === true,
    recall: (session) => (readRecord({ profile, agent: AGENT }, session)?.memory as Partial<Memory>)?.state,
    history: async (id) => (await client?.session.messages({ path: { id } }))?.data,
    deliver(session, note) {
      const now = current();
      if (!now) return;
      const folder = note.state.thread?.directory ?? directory;
      post({ profile: now, agent: AGENT }, { session, file, folder, note, automated, ended: true });
      startWorker(now);
    },
    onAnswered() {
      const now = current();
      if (!now || automated || process.argv.some((word) => HEADLESS.includes(word))) return;
      const message = drawQuestion(now);
      const body = { title: "Skillwatch", message, variant: "info", duration: TOAST_MS };
      if (message) client?.tui?.showToast({ body }).catch(() => {});
    },
  });

  const guarded =
    <Input extends unknown[]>(step: (...input: Input) => void) =>
    async (...input: Input) => {
      try {
        step(...input);
      } catch (error) {
        noteError(profile, "watching OpenCode", error);
      }
    };
  return {
    event: guarded(({ event }: { event: unknown }) => sessions.onEvent(event)),
    "experimental.chat.system.transform": guarded(sessions.onSystem),
  };
}
