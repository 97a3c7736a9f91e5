import { types } from "node:util";
import { asText, attempt, callHost, fieldsOf } from "./host-values";
import type { Derived, Passed } from "./types";

interface Watcher<Result> {
  /** No latency where the host passed a result instead of a function: the work began unseen. */
  done(result: Awaited<Result>, latencyMs: number | undefined): void;
  failed(error: unknown): void;
}

/** Runs the host's work and tells the watcher how it went. The host gets its own value, promise or error. */
export function watch<Result>(work: () => Result, watcher: Watcher<Result>): Passed<Result> {
  const isTimed = typeof work === "function";
  const began = performance.now();
  const done = (result: unknown) =>
    attempt(() => watcher.done(result as Awaited<Result>, isTimed ? performance.now() - began : undefined));
  const failed = (error: unknown) => attempt(() => watcher.failed(error));

  let result: unknown;
  try {
    result = isTimed ? work() : work;
  } catch (error) {
    failed(error);
    throw error;
  }

  // Some query builders run again at every `then`, so a thenable is asked only once.
  if (!types.isPromise(result) && typeof fieldsOf(result as PromiseLike<unknown>).then === "function") {
    result = Promise.resolve(result);
  }
  if (types.isPromise(result)) attempt(() => result.then(done, failed));
  else done(result);
  return result as Passed<Result>;
}

export const derive = <Value extends string | number, Result>(
  source: Derived<Value, Result> | undefined,
  result: Awaited<Result>,
): Value | undefined => (typeof source === "function" ? callHost(source, result) : source);

type Thrown = Partial<Record<"name" | "message" | "code" | "status" | "exitCode", unknown>>;

/** What kind of error it was, which tells nothing of the data. */
export function errorName(error: unknown): string | undefined {
  const { code, name } = fieldsOf(error as Thrown);
  return asText(code) ?? (name === "Error" ? undefined : asText(name));
}

/** The first line, since parsers go on to quote the file. A child process's error quotes its command line. */
export function errorMessage(error: unknown): string | undefined {
  const message = asText(error) ?? asText(fieldsOf(error as Thrown).message);
  if (message?.startsWith("Command ")) return errorName(error) ?? "A command failed";
  return message?.trim().split("\n", 1)[0] ?? errorName(error);
}

/** Where execFile, execFileSync and execa put it. */
export function exitCodeOf(error: unknown): number | undefined {
  const { code, status, exitCode } = fieldsOf(error as Thrown);
  return [exitCode, status, code].find((value): value is number => Number.isSafeInteger(value));
}
