import { types } from "node:util";

// Whatever the host hands over can be missing, of another type, or throw when touched.

export const ignore = (): void => {};

export function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** A view of the host's object in which null, and a field that throws, read as absent. */
export const fieldsOf = <Fields extends object>(value: Fields | undefined): Partial<Fields> =>
  new Proxy({}, { get: (_, name) => attempt(() => value?.[name as keyof Fields]) ?? undefined });

/** Neither a throw nor a rejection of the host's function goes any further. */
export function callHost<Input, Result>(
  callback: (input: Input) => Result,
  input: Input,
): Result | undefined {
  return attempt(() => {
    const result = callback(input);
    if (types.isPromise(result)) result.then(undefined, ignore);
    return result;
  });
}

export const asText = (value: unknown): string | undefined =>
  typeof value === "string" && value.trim() !== "" ? value : undefined;

export const asAmount = (value: unknown): number | undefined =>
  typeof value === "number" && value >= 0 ? value : undefined;

/** Row numbers make good ids. */
export const asId = (value: unknown): string | undefined =>
  typeof value === "bigint" || Number.isSafeInteger(value) ? String(value) : asText(value);
