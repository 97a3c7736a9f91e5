import { claudeCode } from "./claude-code";
import { codex } from "./codex";
import { events } from "./events";
import type { Format } from "./format";
import { gemini } from "./gemini";
import { opencode, opencodeRows } from "./opencode";

/** A file has the first format that recognises one of its records. */
export const FORMATS: readonly Format[] = [events, claudeCode, codex, gemini, opencode, opencodeRows];
