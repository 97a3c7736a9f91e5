import type { EventInput } from "@/core/events";
import type { SessionsState } from "@/ingest/formats/opencode/reader";

export const AGENT = "opencode";

/** What the plugin has read. OpenCode's own record is a database, which a hook could open only with a native module. */
export interface Note {
  events: EventInput[];
  state: SessionsState;
}

/** Lets a later OpenCode process go on with the session. */
export type Memory = Pick<Note, "state">;
