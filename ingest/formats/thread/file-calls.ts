import { type FileAccess, readCommandLine } from "../shell/file-accesses";
import { homeOf, normalPath, resolvePath } from "../shell/paths";
import { type SkillFile, skillFileAt } from "./skill-folders";
import type { Reading, Thread } from "./state";

const MOST_FILES = 50;

export type TouchedFile = SkillFile & Pick<FileAccess, "action" | "decidesExit" | "firstLines">;

/** A tool call that touches skills' files. It holds nothing else of the command line. */
export interface FileCall {
  files: TouchedFile[];
  /** The output holds more than these files. */
  mixed: boolean;
  /** The names of the line's programs. */
  programs: string[];
}

const QUIET_OR_READING = /^(?:cd|(?:ba|z|da)?sh|cat|nl|sed|head|tail|Get-Content)$/;

function homeFolder({ folders, directory }: Thread): string {
  const personal = folders.map(({ folder }) => /^(.*)\/\.codex\/skills\/\.system\//.exec(folder)?.[1]);
  return homeOf(directory ?? "") ?? personal.find(Boolean) ?? "/~";
}

const workingFolder = ({ directory = "/" }: Thread, asked?: string) =>
  asked ? resolvePath(directory, asked) : normalPath(directory);

export function shellCall(reading: Reading, command: string, directory?: string): FileCall | undefined {
  const { thread } = reading;
  const HOME = homeFolder(thread);
  const line = readCommandLine(command, { PWD: workingFolder(thread, directory), HOME });
  const files = line.accesses.flatMap(({ path, action, decidesExit, firstLines }) => {
    const file = skillFileAt(reading, path);
    return file ? { ...file, action, decidesExit, firstLines } : [];
  });
  if (files.length === 0) return undefined;
  const mixed =
    line.accesses.length > files.length ||
    files.length > MOST_FILES ||
    files.some(({ action }) => action === "run") ||
    !line.programs.every((name) => QUIET_OR_READING.test(name));
  const programs = line.programs.filter((name) => /^[\w.-]{1,40}$/.test(name)).slice(0, 20);
  return { files: files.slice(0, MOST_FILES), mixed, programs };
}

/** A call of the agent's own tool for reading a file. */
export function readCall(reading: Reading, written: string, whole: boolean): FileCall | undefined {
  const { thread } = reading;
  const path = written.replace(/^~(?=\/)/, () => homeFolder(thread));
  const file = skillFileAt(reading, resolvePath(workingFolder(thread), path));
  const firstLines = whole ? Number.MAX_SAFE_INTEGER : undefined;
  return (
    file && {
      files: [{ ...file, action: "read", decidesExit: false, firstLines }],
      mixed: false,
      programs: [],
    }
  );
}
