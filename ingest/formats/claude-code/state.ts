import type { EventInput, Outcome, Shown, Trigger } from "@/core/events";
import type { FileAccess } from "../shell/file-accesses";

// Plain JSON, with every list bounded. It holds no skill's body, and a prompt or reply only on request.

export interface TranscriptState {
  /** The main thread, and subagents that write to this file. The latest to write comes last. */
  threads: Thread[];
  startDirectory?: string;
  /** When this file's first prompt was queued, or 0. Rows from before it were copied in. */
  openedAt?: number;
  /** The file has a request of its own, so copied history is over. */
  ownWork?: boolean;
  /** What the subagents' files cannot tell by themselves. */
  origins: Origin[];
  folders: SkillFolder[];
  /** A line was lost since the last response. */
  lostLine?: boolean;
}

export interface Thread {
  /** Absent: the main thread. */
  id?: string;
  ignored?: boolean;
  clock: number;
  /** Rows without an agent id are threaded by their parent. */
  recentRows: string[];
  lastRow?: string;
  /** What has come since the last response: a row whose parent was not read, or a job's notice. */
  sinceResponse?: "gap" | "notice";
  task?: Task;
  /** Earlier tasks whose background jobs may yet report. */
  waiting: Task[];
  request?: Request;
  calls: ToolCall[];
  listing?: Listing;
  bodies: Body[];
  /** The latest compaction and what it dropped, until the bodies that it keeps are known. */
  compaction?: EventInput;
  dropped?: Body[];
  /** The skill that this thread was forked to run. */
  forkOf?: string;
  /** The session whose history this thread began with. */
  inheritsFrom?: string;
}

/** Something typed, which becomes a task once the agent or a skill acts on it. */
export interface Request {
  row: string;
  session: string;
  time: number;
  taskId: string;
  promptId?: string;
  prompt?: string;
  agentVersion?: string;
  command?: { name: string; hasArguments: boolean };
  /** It follows the notice that marks a command as run by Claude Code itself. */
  local?: boolean;
  copy?: Copy;
}

export interface Copy {
  /** The session that the rows say they came from. */
  from?: string;
  /** The copy has lost the task's id, so only the original can report it. */
  anonymous?: boolean;
}

/** Such a copy's rows all carry the fork's first prompt id. */
export const isRestamped = (copy: Copy | undefined) => copy !== undefined && !copy.from;

export interface Usage {
  input: number;
  cached: number;
  output: number;
}

export interface Task {
  /** Absent for a subagent of an older version: the server places it by time. */
  id?: string;
  session: string;
  firstRow: string;
  lastRow: string;
  promptId?: string;
  startedAt: number;
  lastAt: number;
  /** Spent waiting for background jobs after the agent had stopped. */
  idleMs: number;
  calls: number;
  usage: Usage;
  /** The latest response, which is already part of `usage`. */
  response?: Usage & { id: string };
  model?: string;
  outcome?: Outcome;
  reply?: string;
  /** Something changed since the last task.ended. */
  changed?: boolean;
  /** The first load of each skill that was read as a file. */
  reads: { skill: string; id: string; afterCalls: number }[];
  jobs: Job[];
  copy?: Copy;
  /** A copy's events wait here until a response names the session they belong to. */
  held?: EventInput[];
}

export interface Job {
  /** The tool call's id and the job's own. */
  keys: string[];
  script?: SkillFile;
}

export type ToolCall = SkillCall | FileCall;

export interface SkillCall {
  kind: "skill";
  /** The tool call's id, or the row of a typed command. */
  id: string;
  name: string;
  trigger: Trigger;
  hasArguments: boolean;
  time: number;
  afterCalls: number;
  /** launched: the body is due. repeated: Claude Code said that it is already in context. */
  stage: "called" | "launched" | "repeated";
  mayRunShell?: boolean;
  /** A body with no folder: a skill only if the listing, which may follow it, says so. */
  unlisted?: Omit<Body, "skill">;
}

export interface FileCall {
  kind: "file";
  id: string;
  files: (SkillFile & Pick<FileAccess, "action" | "decidesExit"> & { guessed?: boolean })[];
  /** Other files are printed too, so the output's size is no skill's. */
  mixed: boolean;
  whole: boolean;
  programs: string[];
}

export interface SkillFile {
  skill: string;
  /** Within the skill's folder. */
  path: string;
  scope?: string;
}

export interface SkillFolder {
  folder: string;
  skill: string;
  scope?: string;
}

export interface Listing {
  entries: { name: string; alias?: string; shown: Shown; tokens: number; description_hash?: string }[];
  /** The row that last changed it, until a task has been told. */
  unsentRow?: string;
  /** due: a compaction has not been followed by a listing yet. gone: the model has none. */
  loss?: "due" | "gone";
}

export interface Body {
  skill: string;
  version?: string;
  tokens?: number;
  scope?: string;
  /** The task that loaded it, by its first row, and that task's calls at the time. */
  loadedIn?: string;
  afterCalls?: number;
  /** Words of the body that may be other skills' names, and relative paths that may be its scripts. */
  mentions: string[];
  scripts: string[];
}

export interface Origin {
  /** A prompt id or an agent id. */
  key: string;
  task?: string;
  fork?: { name: string; trigger: Trigger; hasArguments: boolean };
}

export const newState = (): TranscriptState => ({ threads: [], origins: [], folders: [] });

export const newThread = (id?: string): Thread => ({
  id,
  clock: 0,
  recentRows: [],
  waiting: [],
  calls: [],
  bodies: [],
});

const MOST_REMEMBERED = 500;

/** Puts an item last, in place of any that it replaces. Returns what no longer fits. */
export function remember<Item>(
  list: Item[],
  item: Item,
  replaces: (other: Item) => boolean,
  most = MOST_REMEMBERED,
): Item | undefined {
  const index = list.findIndex(replaces);
  if (index >= 0) list.splice(index, 1);
  list.push(item);
  return list.length > most ? list.shift() : undefined;
}
