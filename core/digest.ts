import { hash } from "node:crypto";

/** The first `length` hex digits of the SHA-256. The default, 128 bits, never collides in practice. */
export const digest = (text: string | Uint8Array, length = 32): string =>
  hash("sha256", text).slice(0, length);
