import { posix } from "node:path";

/** Stands for a value that the command line does not reveal. No real path holds it. */
export const UNKNOWN = "\0";

export type Variables = Map<string, string>;

/** `A=$A$A` doubles a value each time. */
export const LONGEST_VALUE = 4_096;

const EXPANSION = String.raw`\$\((?:[^()]|\([^()]*\))*\)|\$\{[^}]*\}|\$\w+|\x60[^\x60]*\x60`;
const IN_WORD = new RegExp(String.raw`'[^']*'|"(?:[^"\\]|\\[\s\S])*"|\\[\s\S]|${EXPANSION}`, "g");
const IN_QUOTES = new RegExp(String.raw`\\["\\$\x60]|${EXPANSION}`, "g");

/** Removes quotes, and fills in `~`, variables and the substitutions that only name a folder. */
export function expandWord(word: string, variables: Variables): string {
  // Outside quotes a backslash escapes, except in what is plainly a Windows path.
  if (/^(?:[A-Za-z]:|\.{1,2})\\\S/.test(word)) return word;

  function fill(part: string): string {
    if (part.startsWith("'")) return part.slice(1, -1);
    if (part.startsWith('"')) return part.slice(1, -1).replace(IN_QUOTES, fill);
    if (part.startsWith("\\")) return part.slice(1);
    if (part.startsWith("`")) return substitute(part.slice(1, -1));
    if (part.startsWith("$(")) return substitute(part.slice(2, -1));
    const [, name = "", fallback] = /^\$\{?(\w+)(?::?-([^}]*))?/.exec(part) ?? [];
    return variables.get(name) ?? (fallback ? expandWord(fallback, variables) : UNKNOWN);
  }

  function substitute(command: string): string {
    const [, program, operand = ""] =
      /^\s*(pwd|dirname|realpath|readlink -f)\s*(.*?)\s*$/.exec(command) ?? [];
    if (program === "pwd") return variables.get("PWD") ?? UNKNOWN;
    if (!program) return UNKNOWN;
    const path = expandWord(operand, variables);
    return program === "dirname" ? posix.dirname(path) : path;
  }

  const value = word.replace(/^~(?=\/|$)/, "$HOME").replace(IN_WORD, fill);
  return value.length > LONGEST_VALUE ? UNKNOWN : value;
}
