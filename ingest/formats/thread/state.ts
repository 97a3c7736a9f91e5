import type { ListingEntry, Outcome } from "@/core/events";
import type { ReadOptions, Sink } from "../format";

// What the readers of Codex, Gemini CLI and OpenCode keep of one context window. All of it is plain JSON.

export interface SkillFolder {
  folder: string;
  skill: string;
}

export interface Body {
  skill: string;
  tokens?: number;
  version?: string;
  loadedAt: number;
}

export interface Task {
  /** Part of each event's id. */
  key: string;
  /** Absent in a subagent that does not name its task: it then joins the task of that moment. */
  id?: string;
  startedAt: number;
  lastAt: number;
  /** Time in which the agent had stopped, before something woke it. */
  idleMs: number;
  calls: number;
  usage: { input: number; cached: number; output: number };
  /** The skills whose SKILL.md was opened as a file: further pieces fill in the same load. */
  reads: { skill: string; id: string; afterCalls: number; tokens: number; whole: boolean }[];
  /** History that a fork copied. It fills the context, and counts in its own session. */
  copied?: boolean;
  changed?: boolean;
  outcome?: Outcome;
  model?: string;
  contextWindow?: number;
  reply?: string;
}

export interface Thread {
  agent: string;
  agentVersion?: string;
  session: string;
  /** Absent: the main thread. */
  id?: string;
  directory?: string;
  folders: SkillFolder[];
  bodies: Body[];
  /** A listing that no task of this session has been told of. */
  unsentListing?: ListingEntry[];
  task?: Task;
}

export interface Reading {
  options: ReadOptions;
  sink: Sink;
  thread: Thread;
}

export const newThread = (known: Omit<Thread, "folders" | "bodies">): Thread => ({
  ...known,
  folders: [],
  bodies: [],
});
