import { countTokens as countExactly } from "gpt-tokenizer/encoding/o200k_base";
import { O200K_TOKEN_SPLIT_REGEX } from "gpt-tokenizer/encodingParams/constants";

/** By default the tokenizer throws on text such as <|endoftext|>. */
const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };

/** Merging takes time with the square of a piece's length, so a longer one is counted in parts. */
const LONGEST_PIECE = 128;

/** Longer text is counted from evenly spread samples of this length in all. */
const COUNTED_IN_FULL = 200_000;
const SAMPLES = 50;

const MOST_REMEMBERED = 300_000;
const remembered = new Map<string, number>();
const PIECES = new RegExp(O200K_TOKEN_SPLIT_REGEX);

/** Tokens by o200k, in bounded time: exact for ordinary text, close for huge or unbroken text. */
export function countTokens(text: string): number {
  if (text.length <= COUNTED_IN_FULL) return countPieces(text);
  let tokens = 0;
  for (let sample = 0; sample < SAMPLES; sample++) {
    const start = Math.floor((text.length * sample) / SAMPLES);
    tokens += countPieces(text.slice(start, start + COUNTED_IN_FULL / SAMPLES));
  }
  return Math.round((tokens * text.length) / COUNTED_IN_FULL);
}

/** No token spans two pieces, and a library repeats the same few thousand pieces. */
function countPieces(text: string): number {
  let tokens = 0;
  for (const piece of text.match(PIECES) ?? []) {
    for (let start = 0; start < piece.length; start += LONGEST_PIECE)
      tokens += countPiece(piece.slice(start, start + LONGEST_PIECE));
  }
  return tokens;
}

function countPiece(piece: string): number {
  let tokens = remembered.get(piece);
  if (tokens === undefined) {
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    tokens = countExactly(piece, AS_PLAIN_TEXT);
    remembered.set(piece, tokens);
  }
  return tokens;
}
