import { isUtf8 } from "node:buffer";
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { SCAN_LIMITS } from "@/core/limits";

export interface TextFile {
  /** With line feeds and no BOM. Bytes that are not UTF-8 read as U+FFFD, as they do for an agent. */
  text: string;
  /** What was read, as it was saved. */
  content: Buffer;
  bytes: number;
  encoding: "utf-8" | "utf-8-bom" | "utf-16" | "other" | "binary";
  /** Only the first `SCAN_LIMITS.fileBytes` were read. */
  cut: boolean;
}

/** Throws for anything but a plain file, since opening a pipe or device could wait for ever. */
export function readText(path: string): TextFile {
  const stats = statSync(path);
  if (!stats.isFile()) throw new Error("it is not a plain file");
  const buffer = Buffer.allocUnsafe(Math.min(stats.size, SCAN_LIMITS.fileBytes));
  const descriptor = openSync(path, "r");
  try {
    const content = buffer.subarray(0, readSync(descriptor, buffer));
    const cut = stats.size > SCAN_LIMITS.fileBytes;
    return { ...decodeText(content, cut), content, bytes: stats.size, cut };
  } finally {
    closeSync(descriptor);
  }
}

/** For a file that need not be there. */
export function readTextIfAny(path: string): string | undefined {
  try {
    return readText(path).text;
  } catch {
    return undefined;
  }
}

export function decodeText(content: Buffer, cut = false): Pick<TextFile, "text" | "encoding"> {
  const { text, encoding } = decode(content, cut);
  return { text: text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text, encoding };
}

function decode(content: Buffer, cut: boolean): Pick<TextFile, "text" | "encoding"> {
  const mark = content.toString("hex", 0, 3);
  const wide = mark.startsWith("fffe") ? "utf-16le" : mark.startsWith("feff") ? "utf-16be" : undefined;
  const text = new TextDecoder(wide ?? "utf-8").decode(content, { stream: cut });
  if (content.includes(0) && text.slice(0, 8_000).includes("\0")) return { text: "", encoding: "binary" };
  if (wide) return { text, encoding: "utf-16" };
  if (cut ? text.includes("\uFFFD") : !isUtf8(content)) return { text, encoding: "other" };
  return { text, encoding: mark === "efbbbf" ? "utf-8-bom" : "utf-8" };
}

export function lineAt(text: string, index: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at !== -1 && at < index; at = text.indexOf("\n", at + 1)) line++;
  return line;
}
