import { isDeepStrictEqual } from "node:util";
import { applyEdits, modify, type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { isObject } from "@/ingest/formats/format";
import { type Change, readIfThere } from "./changes";

type Settings = Record<string, unknown>;

/** Sets a value, or with none removes it. A number is a place in a list, and -1 its end. */
export interface Edit {
  at: (string | number)[];
  value?: unknown;
}

export interface Dialect {
  /** The agent accepts comments and trailing commas. */
  comments?: boolean;
}

const BOM = "\uFEFF";

/** An absent or blank file is an empty one. */
export function readSettings(path: string, { comments = false }: Dialect = {}): Settings {
  const text = readIfThere(path)?.replace(BOM, "");
  if (!text?.trim()) return {};
  const errors: ParseError[] = [];
  const settings = parse(text, errors, { disallowComments: !comments, allowTrailingComma: comments });
  const [first] = errors;
  if (!first && isObject(settings)) return settings;
  if (!first) throw refusal(path, "it must hold a JSON object");
  const line = text.slice(0, first.offset).split("\n").length;
  const fault = printParseErrorCode(first.error).replace(/(?<=.)[A-Z]/g, " $&");
  throw refusal(path, `it is not valid JSON (line ${line}: ${fault.toLowerCase()})`);
}

const refusal = (path: string, cause: string) =>
  new Error(`Cannot use ${path}: ${cause}. Nothing was changed. Mend the file, and run the command again.`);

export const valueAt = (settings: unknown, at: Edit["at"]): unknown =>
  at.reduce((value, step) => (value as Settings | undefined)?.[step], settings);

/** Edits a file of the user's, in order, and leaves the rest of its text alone. A removal takes emptied parents along. */
export function editSettings(path: string, edits: (settings: Settings) => Edit[], dialect?: Dialect): Change {
  const before = readIfThere(path);
  const wanted = edits(readSettings(path, dialect));
  let text = before?.replace(BOM, "").trim() ? before.replace(BOM, "") : "{}\n";
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length };
  const details: string[] = [];

  for (const { at, value } of wanted) {
    const settings = parse(text);
    if (isDeepStrictEqual(valueAt(settings, at), value)) continue;
    checkShape(path, settings, at);
    const target = value === undefined ? outermostEmptied(settings, at) : at;
    text = applyEdits(text, modify(text, target, value, { formattingOptions }));
    const isDone = typeof at.at(-1) === "number" || isDeepStrictEqual(valueAt(parse(text), at), value);
    if (!isDone) throw refusal(path, `"${at[0]}", or a name within it, appears twice`);
    const place = at.map((step) => (step === -1 ? "(added)" : step)).join(" > ");
    details.push(value === undefined ? `- ${place}` : `+ ${place}: ${JSON.stringify(value)}`);
  }
  const after = details.length === 0 ? before : (before?.startsWith(BOM) ? BOM : "") + text;
  return { path, before, after, details, shared: true };
}

function checkShape(path: string, settings: unknown, at: Edit["at"]): void {
  for (const [depth, step] of at.entries()) {
    const parent = valueAt(settings, at.slice(0, depth));
    const [fits, shape] = typeof step === "number" ? [Array.isArray, "a list"] : [isObject, "an object"];
    if (parent === undefined || fits(parent)) continue;
    throw refusal(path, `"${at.slice(0, depth).join(".")}" must be ${shape}`);
  }
}

function outermostEmptied(settings: unknown, at: Edit["at"]): Edit["at"] {
  const parent = at.slice(0, -1);
  const isLast = parent.length > 0 && Object.keys(valueAt(settings, parent) as object).length === 1;
  return isLast ? outermostEmptied(settings, parent) : at;
}
