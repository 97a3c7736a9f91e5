import type { Load } from "../thread/loads";
import type { Reading, Thread } from "../thread/state";

/** A message is written again whenever it changes, so what was taken from it is noted. */
export interface SeenMessage {
  id: string;
  time: number;
  counted?: boolean;
  hasUsage?: boolean;
  /** The places of its tool calls that have ended. */
  done?: number[];
}

export interface Request {
  id: string;
  time: number;
  prompt?: string;
  /** The skill that it names as `/name`. */
  command?: string;
}

export interface ChatState {
  thread?: Thread;
  clock: number;
  recent: SeenMessage[];
  /** A prompt is a task once the model has answered it: restored history is written as prompts too. */
  request?: Request;
  command?: string;
  /** Activations that may be the user's `/name`, which is written before its prompt. */
  early: Load[];
  /** The message that holds each skill's body. None yet: the body is on its way, and outlasts a compression. */
  carriers: { skill: string; message?: string }[];
  /** A compression is writing the history that it keeps. */
  compression?: { id: string; kept: string[] };
}

export interface ChatReading extends Reading {
  state: ChatState;
}

export const newState = (): ChatState => ({ clock: 0, recent: [], early: [], carriers: [] });
