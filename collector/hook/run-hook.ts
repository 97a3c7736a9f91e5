import { existsSync, readSync, writeSync } from "node:fs";
import { isObject } from "@/ingest/formats/format";
import type { Collector, Signal } from "./collector";
import { lettersOf, post, type Station, workerLock } from "./inbox";
import { isHeld } from "./lock";
import {
  type Environment,
  isAutomated,
  isOn,
  type Profile,
  personalFolder,
  readProfile,
  withKeyFrom,
} from "./profile";
import { drawQuestion, parseVerdict, startCoolDown } from "./question";
import { readRecord } from "./session-record";
import { noteError } from "./status";

// The agent waits for this process. It only leaves a signal: a detached copy of it reads and sends.

export interface Hook<Note = unknown> {
  environment: Environment;
  signal(signal: Signal<Note>): void;
  /** The line that asks for a rating, if it is due; never in CI. Call it only where a person has just seen a task end. The default command is the CLI's. */
  question(command?: string): string | undefined;
  /** Rates the session's latest task by the words after `command`, and returns what to tell the user. */
  rate(signal: Signal<Note>, command: string, words: string): Promise<string>;
}

interface HookProgram<Note = unknown> {
  agent: string;
  /** What it returns is printed as JSON. */
  onHook(
    payload: Record<string, unknown>,
    hook: Hook<Note>,
  ): Promise<object | undefined> | object | undefined;
  /** A dynamic import, so that only the worker pays for it. */
  loadCollector(): Promise<Collector<Note, object>>;
  /** Default: the one that `connect` wrote. */
  profile?(environment: Environment): Profile | undefined;
}

const WORKER_FLAG = "--worker";
const LONGEST_HOOK_MS = 10_000;
const LONGEST_WORKER_MS = 900_000;
const RATING_WAIT_MS = 5_000;
const CI_WAIT_MS = 1_000;

/** The whole of a hook script. It exits 0 whatever happens, and prints only what `onHook` returns. */
export async function runHook<Note>(program: HookProgram<Note>): Promise<void> {
  const isWorker = process.argv.includes(WORKER_FLAG);
  let profile: Profile | undefined;
  const giveUp = (error: unknown) => {
    if (profile) noteError(profile, isWorker ? "collecting" : "running a hook", error);
    process.exit(0);
  };
  process.on("uncaughtException", giveUp).removeAllListeners("warning");
  setTimeout(() => process.exit(0), isWorker ? LONGEST_WORKER_MS : LONGEST_HOOK_MS).unref();

  try {
    // Read first: an agent that writes to a closed pipe may report it.
    const input = isWorker ? "" : await readInput();
    if (isOn(process.env.SKILLWATCH_DISABLE)) return;
    profile = program.profile ? program.profile(process.env) : readProfile(personalFolder());
    if (!profile) return;
    const station = { profile: withKeyFrom(process.env, profile), agent: program.agent };
    if (isWorker) await (await import("./worker")).work(station, await program.loadCollector());
    else await answer(program, station, JSON.parse(input.trim()));
  } catch (error) {
    giveUp(error);
  }
}

async function answer<Note>(program: HookProgram<Note>, station: Station, payload: unknown): Promise<void> {
  const automated = isAutomated(process.env);
  let signalled: Signal | undefined;
  const hook: Hook<Note> = {
    environment: process.env,
    signal(signal) {
      post(station, { ...signal, automated });
      signalled = signal;
    },
    question: (command) => (automated ? undefined : drawQuestion(station.profile, command)),
    rate: (signal, command, words) =>
      rate(station, { ...signal, automated }, command, words).catch((error) => {
        noteError(station.profile, "saving a rating", error);
        return `The rating was not saved (${error.code ?? error.name}). "skillwatch doctor" says more.`;
      }),
  };
  const output = isObject(payload) ? await program.onHook(payload, hook) : undefined;
  if (output) writeSync(1, JSON.stringify(output));
  if (signalled) await wakeWorker(station);
  // A CI machine can vanish with the agent, and its spool with it.
  if (automated && signalled?.ended) {
    const { segmentsOf } = await import("./spool");
    await waitUntil(() => lettersOf(station).length + segmentsOf(station.profile).length === 0, CI_WAIT_MS);
  }
}

async function rate(
  station: Station,
  signal: Signal & { automated: boolean },
  command: string,
  words: string,
) {
  const verdict = parseVerdict(words);
  if (!verdict) return `Nothing was rated. Type "${command} good" or "${command} bad <why>".`;
  const [{ cleanFreeText }, { LIMITS }] = [await import("@/core/free-text"), await import("@/core/limits")];
  verdict.comment &&= cleanFreeText(verdict.comment, LIMITS.commentLength);
  const letter = post(station, { ...signal, verdict });
  await wakeWorker(station);

  const hasTask = () => !!readRecord(station, signal.session)?.tasks.length;
  if (!(await waitUntil(() => hasTask() || !existsSync(letter), RATING_WAIT_MS))) {
    return "The rating is queued. Once this session has been read, it goes to Skillwatch with the last task's prompt and answer.";
  }
  if (!hasTask()) return "Nothing was rated: this session has no finished task yet.";
  startCoolDown(station.profile);
  return `Rated the last task ${verdict.rating}. The rating goes to Skillwatch with that task's prompt and answer. To change it, rate again.`;
}

async function wakeWorker(station: Station): Promise<void> {
  if (isHeld(workerLock(station))) return;
  const { spawn } = await import("node:child_process");
  // Its own folder, so that it keeps none of the user's from being removed.
  const options = {
    cwd: station.profile.folder,
    detached: true,
    stdio: "ignore",
    windowsHide: true,
  } as const;
  spawn(process.execPath, [process.argv[1] ?? "", WORKER_FLAG], options).unref();
}

async function waitUntil(condition: () => boolean, limitMs: number): Promise<boolean> {
  for (const end = Date.now() + limitMs; !condition(); ) {
    if (Date.now() > end) return false;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  return true;
}

/** Plain reads are quicker than starting a stream, but a pipe may be set not to wait. */
async function readInput(): Promise<string> {
  const chunks: Buffer[] = [];
  try {
    for (;;) {
      const chunk = Buffer.allocUnsafe(64 * 1024);
      const size = readSync(0, chunk);
      if (size === 0) break;
      chunks.push(chunk.subarray(0, size));
    }
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EAGAIN") {
      for await (const chunk of process.stdin) chunks.push(chunk);
    }
  }
  return Buffer.concat(chunks).toString();
}
