import { claudeCode } from "./claude-code";
import { events } from "./events";
import type { Format } from "./format";

/** A file has the first format that recognises one of its records. */
export const FORMATS: readonly Format[] = [events, claudeCode];
