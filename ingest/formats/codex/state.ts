import type { FileCall } from "../thread/file-calls";
import type { Reading, Thread } from "../thread/state";

/** Codex also makes a turn of a compaction, or of a background job's notice. */
export interface Turn {
  id?: string;
  /** The main thread's turn that a subagent works for. */
  root?: string;
  startedAt: number;
  /** The thread's task is this turn's. */
  working: boolean;
  /** The model has called a tool, and that call's usage has not been written yet. */
  uncounted?: boolean;
  failed?: boolean;
}

export interface PendingCall extends FileCall {
  /** The call whose output is awaited. */
  id: string;
  /** A process that outlived its call. */
  process?: string;
}

export interface RolloutState {
  thread?: Thread;
  /** The id of this file's thread, and when it was made. */
  own?: { id: string; createdAt: number };
  /** Codex's own housekeeping, such as its approval reviewer. */
  ignored?: boolean;
  /** The rows so far are another thread's history. */
  copying?: boolean;
  /** Commands have rows of their own. Otherwise only the model's calls and their outputs show them. */
  hasCommandRows?: boolean;
  /** Each model call has a row of its own. Otherwise only a running total shows it. */
  hasUsageRows?: boolean;
  totalTokens?: number;
  model?: string;
  contextWindow?: number;
  clock: number;
  turn?: Turn;
  /** When the latest tasks began, for a rollback. */
  starts: number[];
  calls: PendingCall[];
}

export interface RolloutReading extends Reading {
  state: RolloutState;
}

export const newState = (): RolloutState => ({ clock: 0, starts: [], calls: [] });
