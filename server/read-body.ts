import type { IncomingMessage } from "node:http";
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { Refusal } from "@/core/refusal";

const inflate = promisify(gunzip);

const tooLarge = (limit: number) =>
  new Refusal(
    413,
    "too_large",
    `The body is over ${limit / 1024 / 1024} MB, as sent or after inflating. Split it.`,
  );

/** The body, inflated if it is gzip, and no larger than `limit` either way. */
export async function readBytes(request: IncomingMessage, limit: number): Promise<Buffer> {
  const encoding = request.headers["content-encoding"]?.trim().toLowerCase() || "identity";
  if (!["identity", "gzip", "x-gzip"].includes(encoding)) {
    throw new Refusal(
      400,
      "unreadable_body",
      "That Content-Encoding is not supported: send the body plain or as gzip.",
    );
  }
  if (Number(request.headers["content-length"]) > limit) throw tooLarge(limit);

  const sent = await collect(request, limit);
  const looksLikeGzip = sent[0] === 0x1f && sent[1] === 0x8b;
  if (sent.length === 0 || (encoding === "identity" && !looksLikeGzip)) return sent;
  try {
    return await inflate(sent, { maxOutputLength: limit, chunkSize: 256 * 1024 });
  } catch (error) {
    if (error instanceof RangeError) throw tooLarge(limit);
    throw new Refusal(400, "unreadable_body", "The body is not valid gzip, or is cut short.");
  }
}

/** UTF-8, or UTF-16 where a byte order mark says so, as in files that Windows PowerShell writes. */
export async function readText(request: IncomingMessage, limit: number): Promise<string> {
  const bytes = await readBytes(request, limit);
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal(
      400,
      "unreadable_body",
      "The body is not valid UTF-8: save or send it in that encoding.",
    );
  }
}

function collect(request: IncomingMessage, limit: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= limit) return void chunks.push(chunk);
      // The rest is read and dropped: closing the socket now would cost the sender our answer.
      chunks.length = 0;
      reject(tooLarge(limit));
    });
    request.on("end", () => resolve(Buffer.concat(chunks)));
    request.on("error", () => reject(new Refusal(400, "unreadable_body", "The body was cut short.")));
  });
}
