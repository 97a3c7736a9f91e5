import { MASK, maskSecrets } from "@/core/secrets";

const QUOTE_LENGTH = 140;

/** Read past a cut, so that a secret lying across it is still recognised. */
const MARGIN = 600;

const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Cs}]|[\u{E0100}-\u{E01EF}]/gu;
const LONG_RUN = /[\w+/=-]{24,}/g;

/** Spells out what a terminal would obey or a reader could not see. */
export const printable = (text: string): string =>
  text.replace(UNPRINTABLE, (character) => `<${codePointOf(character)}>`);

export const codePointOf = (character: string): string =>
  `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`;

/** Keys switch between letters, capitals and digits all the time; names and paths do so once a word. */
export function looksRandom(run: string): boolean {
  const switches = run.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0;
  return switches >= run.length / 4.5 && /\d/.test(run);
}

export const shorten = (text: string, length: number): string =>
  text.length <= length ? text : `${text.slice(0, length - 1).toWellFormed()}…`;

/** Also masks what merely looks like a key. */
export const withoutSecrets = (text: string): string =>
  maskSecrets(text).replace(LONG_RUN, (run) => (looksRandom(run) ? MASK : run));

/** A skill's own words for a message: one short line in quotation marks, with no secret in it. */
export function quote(text: string): string {
  const masked = withoutSecrets(text.trim().slice(0, QUOTE_LENGTH + MARGIN)).replace(/\s+/g, " ");
  return `"${printable(shorten(masked, QUOTE_LENGTH))}"`;
}
