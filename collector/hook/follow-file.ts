import { createReadStream } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { digest } from "@/core/digest";
import type { FormatReader } from "@/ingest/formats/format";
import { readRecords } from "../read-records";

/** How far a file of JSON lines has been read. */
export interface Position<State> {
  offset: number;
  /** A hash of the bytes before `offset`, which shows a file that was rewritten. */
  tail: string;
  state: State;
}

const CHUNK_BYTES = 256 * 1024;
const TAIL_BYTES = 1024;

/** Feeds a reader the whole lines that are new. Returns the position that it was given if there are none. */
export async function followFile<State>(
  path: string,
  from: Position<State> | undefined,
  openReader: (state: State | undefined) => FormatReader<State>,
): Promise<Position<State> | undefined> {
  const file = await open(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT") throw error;
  });
  if (!file) return from;
  try {
    const known = from && from.tail === (await tailAt(file, from.offset)) ? from : undefined;
    const start = known?.offset ?? 0;
    const end = await endOfLastLine(file, start);
    if (end === start) return known;

    const tail = await tailAt(file, end);
    const reader = openReader(known?.state);
    const chunks = createReadStream(path, { start, end: end - 1, highWaterMark: CHUNK_BYTES });
    for await (const batch of readRecords(chunks)) {
      for (const decoded of batch) {
        try {
          if ("record" in decoded) reader.read(decoded.record);
          else reader.lose();
        } catch (error) {
          // A row can be beyond reading. A full disk is another matter: the position must not move.
          if ((error as NodeJS.ErrnoException).syscall) throw error;
          reader.lose();
        }
      }
    }
    reader.flush();
    return { offset: end, tail, state: reader.state };
  } finally {
    await file.close();
  }
}

export async function firstRecordOf(path: string): Promise<unknown> {
  for await (const batch of readRecords(createReadStream(path))) {
    for (const decoded of batch) if ("record" in decoded) return decoded.record;
  }
  return undefined;
}

async function bytesBetween(file: FileHandle, start: number, end: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(end - start), 0, end - start, start);
  return buffer.subarray(0, bytesRead);
}

const tailAt = async (file: FileHandle, offset: number) =>
  digest(await bytesBetween(file, Math.max(0, offset - TAIL_BYTES), offset));

/** What follows the last line feed is still being written. */
async function endOfLastLine(file: FileHandle, floor: number): Promise<number> {
  for (let end = (await file.stat()).size; end > floor; end -= CHUNK_BYTES) {
    const start = Math.max(floor, end - CHUNK_BYTES);
    const index = (await bytesBetween(file, start, end)).lastIndexOf("\n");
    if (index >= 0) return start + index + 1;
  }
  return floor;
}
