import { readFileSync, statSync } from "node:fs";
import { nativePath } from "./identity";

const LARGEST_BYTES = 1024 * 1024;

/** A small text file that a session points to. Undefined if it is gone, or is no such file. */
export function readSideFile(path: string): string | undefined {
  const local = nativePath(path);
  try {
    const info = statSync(local);
    return info.isFile() && info.size <= LARGEST_BYTES ? readFileSync(local, "utf8") : undefined;
  } catch {
    return undefined;
  }
}
