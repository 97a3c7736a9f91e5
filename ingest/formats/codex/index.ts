import { join } from "node:path";
import { type Format, isObject } from "../format";
import { openRollout } from "./reader";
import type { RolloutState } from "./state";

const ROW_TYPES: unknown[] = ["session_meta", "response_item", "event_msg", "turn_context"];

export const codexHome = (home: string, environment: Record<string, string | undefined>) =>
  environment.CODEX_HOME || join(home, ".codex");

/** Codex's rollouts: one file for a session, and one for each of its subagents. */
export const codex: Format<RolloutState> = {
  name: "codex",
  label: "Codex session",
  recognises: (record) => isObject(record) && ROW_TYPES.includes(record.type) && isObject(record.payload),
  open: openRollout,
  defaultFolder: codexHome,
  sessionPaths: (folder) => [join(folder, "sessions"), join(folder, "archived_sessions")],
};
