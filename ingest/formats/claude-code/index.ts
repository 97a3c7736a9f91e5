import { join } from "node:path";
import { type Format, isObject } from "../format";
import { openTranscript } from "./reader";
import type { TranscriptState } from "./state";

/** Claude Code's transcripts: one file for a session, and one for each of its subagents. */
export const claudeCode: Format<TranscriptState> = {
  name: "claude-code",
  label: "Claude Code transcript",
  recognises: (record) =>
    isObject(record) &&
    typeof record.type === "string" &&
    (typeof record.sessionId === "string" || ["summary", "file-history-snapshot"].includes(record.type)),
  open: openTranscript,
  defaultFolder: (home, environment) =>
    join(environment.CLAUDE_CONFIG_DIR || join(home, ".claude"), "projects"),
  companionFolder: (file) => join(file.replace(/\.jsonl(?:\.gz)?$/i, ""), "subagents"),
};
