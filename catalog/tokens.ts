import { countTokens as countExactly } from "gpt-tokenizer/encoding/o200k_base";
import { O200K_TOKEN_SPLIT_REGEX } from "gpt-tokenizer/encodingParams/constants";

/** By default the tokenizer throws on text such as <|endoftext|>. */
const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };

/** Merging takes time with the square of a piece's length, so a longer one is counted in parts. */
const LONGEST_PIECE = 128;

/** Longer text is counted from evenly spread samples of this length in all. */
const COUNTED_IN_FULL = 200_000;
const SAMPLES = 50;

/** For the words last seen: a second hash that tells them apart, then their tokens. */
const SLOTS = 2 ** 18;
const remembered = new Int32Array(2 * SLOTS);
const PIECES = new RegExp(O200K_TOKEN_SPLIT_REGEX);

/** Tokens by o200k, in bounded time: exact for ordinary text, close for huge or unbroken text. */
export function countTokens(text: string): number {
  if (text.length <= COUNTED_IN_FULL) return countWords(text);
  let tokens = 0;
  for (let sample = 0; sample < SAMPLES; sample++) {
    const start = Math.floor((text.length * sample) / SAMPLES);
    tokens += countWords(text.slice(start, start + COUNTED_IN_FULL / SAMPLES));
  }
  return Math.round((tokens * text.length) / COUNTED_IN_FULL);
}

const SPACE = 0x20;
const APOSTROPHE = 0x27;
const isLetterOrDigit = (code: number) =>
  ((code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a) || (code >= 0x30 && code <= 0x39);

/** Places that no o200k token spans: after a word, unless it goes on as in "it's"; and before a space. */
function isBoundary(before: number, after: number): boolean {
  if (after === SPACE) return before > SPACE && before < 0x7f;
  return after < 0x7f && after !== APOSTROPHE && !isLetterOrDigit(after) && isLetterOrDigit(before);
}

const BOUNDARIES = Uint8Array.from({ length: 128 * 128 }, (_, pair) =>
  Number(isBoundary(pair >> 7, pair & 127)),
);

/** A library repeats the same few thousand words. Knowing them by hash, uncopied, is several times faster. */
function countWords(text: string): number {
  let tokens = 0;
  for (let start = 0; start < text.length; ) {
    let end = start;
    let code = text.charCodeAt(end);
    let place = 0x811c9dc5 | 0;
    let check = 1;
    for (;;) {
      place = Math.imul(place ^ code, 0x01000193);
      check = (Math.imul(check ^ (check >>> 15), 0x5bd1e995) + code) | 0;
      if (++end === text.length) break;
      const before = code;
      code = text.charCodeAt(end);
      if ((before | code) < 128 && BOUNDARIES[(before << 7) | code]) break;
    }
    const slot = 2 * ((place ^ (place >>> 16)) & (SLOTS - 1));
    if (remembered[slot] !== check || remembered[slot + 1] === 0) {
      remembered[slot] = check;
      remembered[slot + 1] = countAfresh(text.slice(start, end));
    }
    tokens += remembered[slot + 1] ?? 0;
    start = end;
  }
  return tokens;
}

function countAfresh(text: string): number {
  if (text.length <= LONGEST_PIECE) return countExactly(text, AS_PLAIN_TEXT);
  let tokens = 0;
  for (const piece of text.match(PIECES) ?? [])
    for (let start = 0; start < piece.length; start += LONGEST_PIECE)
      tokens += countExactly(piece.slice(start, start + LONGEST_PIECE), AS_PLAIN_TEXT);
  return tokens;
}
