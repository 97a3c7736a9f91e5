import { refuseOverbuilt } from "@/core/json-bounds";
import { LIMITS } from "@/core/limits";
import { isObject } from "../format";

/** What is wrong with one record. The message never repeats what was sent. */
export class RecordFault extends Error {
  constructor(
    readonly reason: string,
    message: string,
  ) {
    super(message);
  }
}

type Scalar = string | number | boolean;

export const fieldsOf = (value: unknown): Record<string, unknown> => (isObject(value) ? value : {});
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const textOf = (value: unknown): string | undefined =>
  (typeof value === "string" && value) || undefined;

export function nameOf(value: unknown, what: string): string | undefined {
  const text = typeof value === "number" ? String(value) : textOf(value);
  if (text === undefined || text.length <= LIMITS.nameLength) return text?.trim() || undefined;
  throw new RecordFault("too_long", `${what} is too long: send at most ${LIMITS.nameLength} characters`);
}

/** JSON that a sender put inside a string. One that was cut short reads as absent. */
export function embeddedJson(text: string | undefined): unknown {
  if (!text) return undefined;
  try {
    refuseOverbuilt(text);
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function scalarOf(value: unknown): Scalar | undefined {
  const { stringValue, intValue, doubleValue, boolValue } = fieldsOf(value);
  const scalar = stringValue ?? intValue ?? doubleValue ?? boolValue;
  return typeof scalar === "object" ? undefined : (scalar as Scalar | undefined);
}

export const itemsOf = (value: unknown): unknown[] => listOf(fieldsOf(fieldsOf(value).arrayValue).values);

/** Senders write numbers and booleans as strings at will, so the reader of an attribute chooses its type. */
export class Attributes {
  readonly #values = new Map<unknown, unknown>();

  constructor(list: unknown) {
    for (const pair of listOf(list)) if (isObject(pair)) this.#values.set(pair.key, pair.value);
  }

  has(key: string): boolean {
    const value = this.#values.get(key);
    return scalarOf(value) !== undefined || itemsOf(value).length > 0;
  }

  text(key: string): string | undefined {
    return textOf(scalarOf(this.#values.get(key)));
  }

  /** The first of these that is set, as an id or a name. */
  name(...keys: string[]): string | undefined {
    for (const key of keys) {
      const name = nameOf(scalarOf(this.#values.get(key)), key);
      if (name !== undefined) return name;
    }
    return undefined;
  }

  number(key: string): number | undefined {
    const value = scalarOf(this.#values.get(key));
    const number = typeof value === "number" ? value : Number(textOf(value)?.trim() || Number.NaN);
    return Number.isFinite(number) ? number : undefined;
  }

  flag(key: string): boolean | undefined {
    const value = scalarOf(this.#values.get(key));
    const word = String(value).slice(0, 6).toLowerCase();
    if (word === "true" || word === "1") return true;
    return word === "false" || word === "0" ? false : undefined;
  }

  json(key: string): Record<string, unknown> {
    return fieldsOf(embeddedJson(this.text(key)));
  }
}

/** A log record, a span or a span's event, whichever encoding brought it. */
export interface OtlpRecord {
  kind: "log" | "span";
  /** The event's or the span's name. */
  name: string;
  /** A log's message, and the strings that follow it. */
  body: string[];
  /** Epoch milliseconds: when it was logged, or when the span began. */
  time: number;
  /** It gave no time, so `time` is when it arrived. */
  untimed: boolean;
  /** Of a span that has ended. */
  durationMs?: number;
  /** A span's status message, or "" if it failed without one or is a log of an error. */
  error?: string;
  traceId?: string;
  spanId?: string;
  attributes: Attributes;
  resource: Attributes;
  /** The span that holds this event. */
  span?: OtlpRecord;
}
