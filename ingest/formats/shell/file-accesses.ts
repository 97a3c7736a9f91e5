import { posix } from "node:path";
import { expandWord, LONGEST_VALUE, UNKNOWN, type Variables } from "./expand-word";
import { resolvePath } from "./paths";
import { type SimpleCommand, splitCommands } from "./split-commands";

/** A file that a command line runs or prints. */
export interface FileAccess {
  action: "run" | "read";
  /** Absolute, unless it starts with UNKNOWN. */
  path: string;
  /** As written, after expansion. */
  written: string;
  /** The line's exit code can be this command's. */
  decidesExit: boolean;
  /** The file is printed unchanged from its first line, up to this many lines. */
  firstLines?: number;
}

export interface CommandLine {
  accesses: FileAccess[];
  /** The name of each program on the line. */
  programs: string[];
  /** The output is one file, whole and unchanged. */
  printsOneFile: boolean;
}

/** Longer lines are files being written, and what comes first shows that. */
const LONGEST_LINE = 50_000;
const DEEPEST_SHELL = 3;
/** Following pipes and `||` takes time in the square of their number. */
const MOST_COMMANDS = 500;

/** Not Infinity, which JSON cannot hold. */
const ALL_LINES = Number.MAX_SAFE_INTEGER;

const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;
const KEYWORDS = /^(?:[{}!]|if|then|elif|else|fi|while|until|do|done)$/;
const WRAPPERS = /^(?:env|sudo|time|g?timeout|nohup|nice|exec|command|xargs|xvfb-run|npx|bunx|uvx)$/;
const RUNNERS = /^(?:uv|poetry|pipenv|pdm|pipx|conda|deno|bun|go|pnpm|yarn|bundle)$/;
const SHELLS = /^(?:ba|z|da|k)?sh$/;
const INTERPRETERS =
  /^(?:(?:ba|z|da|k|fi)?sh|source|\.|python[\d.]*|py|node|tsx|ts-node|bun|ruby|perl|php|Rscript|pwsh|powershell|lua|julia|swift|osascript)$/;
const READERS = /^(?:cat|bat|nl|sed|head|tail|less|more|awk|Get-Content)$/;
const FLAGS_WITH_VALUE =
  /^(?:--(?:with|with-requirements|python|project|directory|env-file|import|require|loader|name|signal)|-[WXr]|-ExecutionPolicy)$/;
const WRAPPER_FLAGS_WITH_VALUE = /^-[unskpI]$/;

/** Follows a command line as far as its text allows, through `cd`, variables, wrappers and `sh -c`. */
export function readCommandLine(line: string, known: Record<string, string>): CommandLine {
  const result: CommandLine = { accesses: [], programs: [], printsOneFile: false };
  follow(line.slice(0, LONGEST_LINE), new Map(Object.entries(known)), result, 0, true);
  const printing = result.programs.filter((program) => program !== "cd").join();
  result.printsOneFile = printing === "cat" && result.accesses.length === 1 && !/\bcat\s+-|[*?]/.test(line);
  return result;
}

function follow(line: string, start: Variables, result: CommandLine, depth: number, outerDecides: boolean) {
  const all = splitCommands(line);
  const commands = all.slice(0, MOST_COMMANDS);
  const deciding = all.length > MOST_COMMANDS ? new Set() : exitDeciders(commands, line);
  const outer: Variables[] = [];
  let variables = start;

  for (const [index, command] of commands.entries()) {
    const decidesExit = outerDecides && deciding.has(index);
    const here = variables.get("PWD") ?? UNKNOWN;
    const add = (action: FileAccess["action"], written: string, firstLines?: number) => {
      const path = written.startsWith(UNKNOWN) ? written : resolvePath(here, written);
      result.accesses.push({ action, path, written, decidesExit, firstLines });
    };

    const captured = ASSIGNMENT.exec(command.words[0] ?? "")?.[2]?.match(/^"?\$\((.*)\)"?$/s)?.[1];
    if (captured && depth < DEEPEST_SHELL) {
      const inner: CommandLine = { accesses: [], programs: [], printsOneFile: false };
      follow(captured, new Map(variables), inner, depth + 1, decidesExit);
      result.accesses.push(...inner.accesses.filter((access) => access.action === "run"));
    }

    const [program, ...rest] = unwrap(assign(command.words, variables));
    const name = posix.basename(program?.replaceAll("\\", "/") ?? "").replace(/\.exe$/, "");
    const inputs = command.inputs.map((word) => expandWord(word, variables));
    if (program) result.programs.push(name);

    if (name === "cd" || name === "pushd") {
      const target = rest.find((word) => !/^-./.test(word)) ?? variables.get("HOME") ?? UNKNOWN;
      const back = variables.get("OLDPWD") ?? UNKNOWN;
      variables.set("OLDPWD", here);
      const next = target === "-" ? back : target.startsWith(UNKNOWN) ? target : resolvePath(here, target);
      variables.set("PWD", next.length > LONGEST_VALUE ? UNKNOWN : next);
    } else if (name === "popd") {
      variables.set("PWD", variables.get("OLDPWD") ?? UNKNOWN);
    } else if (SHELLS.test(name) && /^-[a-z]*c$/.test(rest[0] ?? "")) {
      if (depth < DEEPEST_SHELL) follow(rest[1] ?? "", new Map(variables), result, depth + 1, decidesExit);
    } else if (INTERPRETERS.test(name)) {
      const script = scriptOf(name, rest) ?? (rest.length === 0 ? inputs[0] : undefined);
      if (script) add("run", script);
    } else if (READERS.test(name)) {
      const shown = reachesModel(commands, index) && !editsInPlace(name, rest);
      const firstLines = command.next === "|" ? undefined : linesPrinted(name, rest);
      if (shown) for (const file of [...filesOf(name, rest), ...inputs]) add("read", file, firstLines);
    } else if (program && /[\\/]|\.\w+$/.test(program)) {
      add("run", program);
    }

    if (command.next === "(") {
      outer.push(variables);
      variables = new Map(variables);
    }
    if (command.next === ")") variables = outer.pop() ?? variables;
  }
}

/** Records the assignments that a command makes, and returns its other words, expanded. */
function assign(words: string[], variables: Variables): string[] {
  const rest = [...words];
  while (rest[0] !== undefined) {
    const [, name, value] = ASSIGNMENT.exec(rest[0]) ?? [];
    if (name) variables.set(name, expandWord(value ?? "", variables));
    else if (!KEYWORDS.test(rest[0]) && !/^(?:export|local|readonly)$/.test(rest[0])) break;
    rest.shift();
  }
  return rest.map((word) => expandWord(word, variables));
}

/** `timeout 30 uv run --with x python a.py` runs `python a.py`. */
function unwrap(words: string[]): string[] {
  let start = 0;
  for (;;) {
    const name = posix.basename(words[start] ?? "");
    if (name === "command" && /^-[vV]$/.test(words[start + 1] ?? "")) return [];
    if (RUNNERS.test(name) && /^(?:run|exec)$/.test(words[start + 1] ?? "")) start += 2;
    else if (WRAPPERS.test(name)) start += 1;
    else return words.slice(start);
    for (let word = words[start]; word !== undefined; word = words[start]) {
      if (FLAGS_WITH_VALUE.test(word) || WRAPPER_FLAGS_WITH_VALUE.test(word)) start += 2;
      else if (/^-|^[\d.]+[smh]?$/.test(word) || ASSIGNMENT.test(word)) start += 1;
      else break;
    }
  }
}

function scriptOf(interpreter: string, words: string[]): string | undefined {
  const runsNoFile = SHELLS.test(interpreter) ? /^-[ns]?$/ : /^(?:-[cep]?|--eval|--print|--check)$/;
  for (let index = 0; index < words.length; index++) {
    const word = words[index] ?? "";
    if (runsNoFile.test(word)) return undefined;
    if (word === "-m") {
      // Only a dotted module can be told from an installed one, such as pytest.
      const module = words[index + 1] ?? "";
      return module.includes(".") ? `${module.replaceAll(".", "/")}.py` : undefined;
    }
    if (FLAGS_WITH_VALUE.test(word) || /^-[a-z]*o$/.test(word)) index += 1;
    else if (!word.startsWith("-")) return word;
  }
  return undefined;
}

function filesOf(reader: string, words: string[]): string[] {
  const operands = words.filter((word) => !/^-|^\+?\d+$|[*?]/.test(word));
  const takesProgram = reader === "sed" || reader === "awk";
  return takesProgram ? operands.filter((word) => /^[^{$]*\.\w+$/.test(word)) : operands;
}

function linesPrinted(reader: string, words: string[]): number | undefined {
  const flags = words.filter((word) => /^-|^[\d,$]+p?$/.test(word)).join(" ");
  if (reader === "cat" || reader === "Get-Content") {
    return /^(?:--|-Raw|-Path|-LiteralPath| )*$/.test(flags) ? ALL_LINES : undefined;
  }
  const form = reader === "sed" ? /^-n 1,(\d+|\$)p$/ : reader === "head" ? /^-(?:n ?)?(\d+)$/ : undefined;
  const last = form?.exec(flags)?.[1];
  return last === undefined ? undefined : Number(last) || ALL_LINES;
}

const editsInPlace = (reader: string, words: string[]) =>
  (reader === "sed" || reader === "awk") && words.some((word) => /^(?:-[a-zA-Z]*i|--in-place)/.test(word));

/** `cat file | head` shows the file; `cat file | wc -l` and `cat file > copy` do not. */
function reachesModel(commands: SimpleCommand[], from: number): boolean {
  for (let index = from; ; index++) {
    const command = commands[index];
    if (!command || command.diverted) return false;
    if (index > from && !/^(?:tee|cut|fold)$/.test(command.words[0] ?? "")) {
      if (!READERS.test(command.words[0] ?? "")) return false;
    }
    if (command.next !== "|") return true;
  }
}

/** The commands whose failure can fail the line: those of its last list, outside pipes and `||`. */
function exitDeciders(commands: SimpleCommand[], line: string): Set<number> {
  const stopsAtFirst = /\bset\s+-[a-z]*e|\bexit\s+"?\$/.test(line);
  const pipesFail = line.includes("pipefail");
  const deciding = new Set<number>();
  let reachesEnd = true;
  let inLastCommand = true;

  for (let index = commands.length - 1; index >= 0; index--) {
    const { words, next } = commands[index] as SimpleCommand;
    if (!inLastCommand && next === ";") reachesEnd = stopsAtFirst;
    const handled = next === "||" && !commands.slice(index + 1).some((later) => later.words[0] === "exit");
    if (handled) reachesEnd = false;
    if (reachesEnd && next !== "&" && (next !== "|" || pipesFail)) deciding.add(index);
    if (words.some((word) => !KEYWORDS.test(word))) inLastCommand = false;
  }
  return deciding;
}
