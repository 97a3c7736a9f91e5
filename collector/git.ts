import { execFileSync } from "node:child_process";

const MOST_BYTES = 16 * 1024 * 1024;

/** What git prints in a folder. Undefined if it fails, hangs or is not installed. */
export function gitBytes(folder: string, words: string[], timeout = 5_000): Buffer | undefined {
  try {
    const options = { timeout, maxBuffer: MOST_BYTES, stdio: "pipe", windowsHide: true } as const;
    return execFileSync("git", ["-C", folder, ...words], options);
  } catch {
    return undefined;
  }
}

/** The same as text, and undefined if that is empty. */
export const git = (folder: string, ...words: string[]): string | undefined =>
  gitBytes(folder, words)?.toString().trim() || undefined;
