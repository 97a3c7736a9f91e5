import { createReadStream } from "node:fs";
import { pipeline, Readable } from "node:stream";
import { constants, createGunzip } from "node:zlib";

const CHUNK_BYTES = 256 * 1024;

type Chunks = AsyncIterable<Buffer>;

/** A file as UTF-8, whether it is gzipped or, as PowerShell writes it, UTF-16. */
export async function readBytes(path: string, onProgress: (bytes: number) => void): Promise<Chunks> {
  async function* stored() {
    for await (const chunk of createReadStream(path, { highWaterMark: CHUNK_BYTES }) as Chunks) {
      onProgress(chunk.length);
      yield chunk;
    }
  }

  let [mark, chunks] = await peek(stored());
  if (mark === "1f8b") {
    // An archive that was cut off still gives what it holds.
    const gunzip = createGunzip({ chunkSize: CHUNK_BYTES, finishFlush: constants.Z_SYNC_FLUSH });
    [mark, chunks] = await peek(pipeline(Readable.from(chunks), gunzip, () => {}));
  }
  if (mark === "fffe") return recode(chunks, "utf-16le");
  return mark === "feff" ? recode(chunks, "utf-16be") : chunks;
}

async function peek(source: Chunks): Promise<[mark: string, chunks: Chunks]> {
  const iterator = source[Symbol.asyncIterator]();
  const first = await iterator.next();
  async function* all() {
    try {
      if (!first.done) yield first.value;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return [first.done ? "" : first.value.toString("hex", 0, 2), all()];
}

async function* recode(chunks: Chunks, encoding: string): Chunks {
  const decoder = new TextDecoder(encoding);
  for await (const chunk of chunks) yield Buffer.from(decoder.decode(chunk, { stream: true }));
}
