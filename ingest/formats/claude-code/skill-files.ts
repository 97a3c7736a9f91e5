import { posix } from "node:path";
import { estimateTokens } from "@/core/token-estimate";
import { versionOfSkillFile } from "@/core/version-hash";
import { UNKNOWN } from "../shell/expand-word";
import { failureMessage } from "../shell/failure-message";
import { type CommandLine, type FileAccess, readCommandLine } from "../shell/file-accesses";
import { normalPath, resolvePath } from "../shell/paths";
import { referencesIn } from "./body-text";
import { load } from "./loads";
import { emit, type Reading } from "./reading";
import { type Fields, keyOf, object, type Row, string } from "./row";
import { allFolders, homeFolder, skillFileAt } from "./skill-folders";
import type { FileCall, SkillFile, Task } from "./state";

const NOT_FOUND = /No such file|can't open|cannot open|not found|Cannot find module/i;

/** Notes a call of Read or of a shell, if it touches a skill's files. */
export function fileCall(reading: Reading, row: Row, tool: Fields): FileCall | undefined {
  const line = commandLineOf(reading, row, tool);
  const files = line?.accesses.flatMap((access) => {
    const file = skillFileAt(reading, access.path) ?? guessSkillFile(reading, access);
    return file ? Object.assign(file, { action: access.action, decidesExit: access.decidesExit }) : [];
  });
  if (!line || !files?.length) return undefined;
  const mixed = line.accesses.length > files.length || files.some(({ action }) => action === "run");
  const programs = line.programs.filter((name) => /^[\w.-]{1,40}$/.test(name)).slice(0, 20);
  return {
    kind: "file",
    id: keyOf(tool.id),
    files: files.slice(0, 50),
    mixed,
    whole: line.printsOneFile,
    programs,
  };
}

function commandLineOf(reading: Reading, row: Row, tool: Fields): CommandLine | undefined {
  const input = object(tool.input);
  const isShell = tool.name === "Bash" || tool.name === "PowerShell";
  const given = string(isShell ? input.command : tool.name === "Read" && input.file_path);
  if (!given) return undefined;
  const directory = normalPath(string(row.fields.cwd) ?? reading.state.startDirectory ?? "/");
  const home = () => homeFolder(reading) ?? "/~";
  if (!mayConcernSkill(reading, `${given} ${directory} ${reading.state.startDirectory}`)) return undefined;

  if (!isShell) {
    const path = resolvePath(directory, given.replace(/^~(?=\/)/, home));
    const accesses = [{ action: "read", path, written: given, decidesExit: false } as const];
    return { accesses, programs: [], printsOneFile: false };
  }

  const lastLoaded = reading.state.folders.at(-1)?.folder;
  return readCommandLine(given, {
    PWD: directory,
    HOME: home(),
    CLAUDE_PROJECT_DIR: reading.state.startDirectory ?? directory,
    ...(lastLoaded && { CLAUDE_SKILL_DIR: lastLoaded }),
  });
}

/** `python -m scripts.check` names scripts/check.py. */
function stemOf(path: string): string {
  const [start, end] = [path.lastIndexOf("/") + 1, path.lastIndexOf(".")];
  return path.slice(start, end > start ? end : undefined).replaceAll("'", "");
}

/** Most calls name neither a skill's folder nor its script, and following a command line is slow. */
function mayConcernSkill(reading: Reading, text: string): boolean {
  // Quotes and backslashes can stand anywhere in a name.
  const bare = text.replace(/["'\\]/g, "");
  if (/skill|[$~]/i.test(bare)) return true;
  const { followLinks } = reading.options;
  const names = (path: string) => bare.includes(stemOf(path));
  return (
    allFolders(reading).some(({ folder }) => names(folder) || names(followLinks?.(folder) ?? folder)) ||
    reading.thread.bodies.some(({ scripts }) => scripts.some(names))
  );
}

/** A script that a body in context names, run from a folder that is unknown or may be the wrong one. */
function guessSkillFile({ thread }: Reading, { action, written, path }: FileAccess) {
  if (action !== "run") return undefined;
  const hidden = path.includes(UNKNOWN);
  const tail = posix.normalize(hidden ? path.slice(path.lastIndexOf(UNKNOWN) + 2) : written);
  for (const { skill, scope, scripts } of thread.bodies.toReversed()) {
    const script = scripts.find((named) => named === tail || (hidden && tail.endsWith(`/${named}`)));
    if (script) return { skill, scope, path: script, guessed: !hidden };
  }
  return undefined;
}

export function readFileResult(reading: Reading, row: Row, call: FileCall, output: string, failed: boolean) {
  const exitCode = /^(?:Error: )?Exit code:? (-?\d+)/.exec(output)?.[1];
  const timedOut = /^(?:.*\n)?.*Command timed out/.test(output.slice(0, 200));
  // A call that was refused never ran, and one that the user stopped did not fail.
  if (failed && ((!exitCode && !timedOut) || output.includes("[Request interrupted"))) return;

  const named = (file: SkillFile) => output.includes(posix.basename(file.path));
  const missing = (file: SkillFile) =>
    failed && output.split("\n").some((line) => line.includes(file.path) && NOT_FOUND.test(line));
  const reads = call.files.filter(({ action }) => action === "read");
  const tokens = call.mixed ? undefined : Math.round(estimateTokens(output) / reads.length);
  const afterCalls = reading.thread.task?.calls ?? 0;

  for (const [index, file] of call.files.entries()) {
    const { skill, path, action } = file;
    if (file.guessed || (action === "read" ? failed : missing(file))) continue;
    if (action === "read" && /^skill\.md$/i.test(path))
      loadByReading(reading, row, call, file, output, tokens);
    else {
      const use = { skill, path, tokens: action === "read" ? tokens : undefined, after_calls: afterCalls };
      emit(reading, { type: "skill.used", id: `use:${call.id}:${index}`, time: row.time, ...use });
    }
  }
  if (!failed) return;

  // If a relative path was found, it was the project's own script of that name.
  const suspects = decidingScripts(call, true).filter((file) => !file.guessed || missing(file));
  const script = suspects.find(named) ?? (blamesAnother(call, output) ? undefined : suspects[0]);
  if (script) failScript(reading, { id: call.id, time: row.time, script, exitCode, output });
}

export const decidingScripts = (call: FileCall, guesses = false) =>
  call.files.filter((file) => file.action === "run" && file.decidesExit && (guesses || !file.guessed));

/** In `npm test && script`, output such as "npm error" shows which of the two failed. */
function blamesAnother({ programs }: FileCall, output: string): boolean {
  const speakers = output.matchAll(/^(?:\S+: (?:line \d+: )?(?=cd: ))?([\w.-]+)(?::| ERR!| error)/gm);
  const others = programs.filter((name) => !/^(?:\w*sh|python[\d.]*|node|ruby|perl)$/.test(name));
  return Array.from(speakers).some(([, name = ""]) => others.includes(name));
}

interface ScriptFailure {
  id: string;
  time: number;
  script: SkillFile;
  exitCode?: string;
  output: string;
}

export function failScript(reading: Reading, failure: ScriptFailure, task?: Task): void {
  const { id, time, script, exitCode, output } = failure;
  const headline = exitCode ? `Exit code ${exitCode}` : "The script failed";
  const details = {
    skill: script.skill,
    kind: "script",
    path: script.path,
    exit_code: exitCode ? Number(exitCode) : undefined,
    message: failureMessage(headline, output.replace(/^.*Exit code.*\n?/, ""), reading.options.prompts),
    version: reading.thread.bodies.find((body) => body.skill === script.skill)?.version,
  } as const;
  emit(reading, { type: "skill.failed", id: `failure:${id}`, time, ...details }, task);
}

/** However many pieces SKILL.md is read in during a task, it is one load. */
function loadByReading(
  reading: Reading,
  row: Row,
  call: FileCall,
  file: FileCall["files"][number],
  output: string,
  size?: number,
) {
  const { task, bodies } = reading.thread;
  if (!task) return;
  const { skill, scope } = file;
  let first = task.reads.find((read) => read.skill === skill);
  if (!first) {
    first = {
      skill,
      id: `read:${call.id}:${call.files.indexOf(file)}`,
      afterCalls: task.calls,
    };
    task.reads.push(first);
  } else if (bodies.some((body) => body.skill === skill && body.version)) return;

  const opened = object(object(row.fields.toolUseResult).file);
  const complete = opened.numLines === opened.totalLines ? string(opened.content) : undefined;
  const uncut = call.whole && !/lines truncated\]|<persisted-output>/.test(output);
  const text = complete ?? (uncut ? output : undefined);
  const version = text === undefined ? undefined : versionOfSkillFile(text);
  const body = { skill, scope, version, tokens: size, ...referencesIn(output) };
  load(reading, { ...first, trigger: "read", time: row.time }, body);
}
