import type { ReactNode } from "react";

/** Characters that draw nothing, or turn the text around. A model reads them, so a reviewer must see them. */
const INVISIBLE =
  /([\u00ad\u200b\u200c\u200e\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff\u{e0000}-\u{e007f}]+)/u;

const codeOf = (character: string) =>
  `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;

const anyOf = (words: string[]) =>
  new RegExp(
    `(${words
      .toSorted((a, b) => b.length - a.length)
      .map((word) => word.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"))
      .join("|")})`,
    "iu",
  );

/** `pattern` has one group, so every other part is a match. */
const alternate = (text: string, pattern: RegExp, draw: (part: string, matches: boolean) => ReactNode) =>
  // biome-ignore lint/suspicious/noArrayIndexKey: the parts of a line never move
  text.split(pattern).map((part, index) => <span key={index}>{draw(part, index % 2 === 1)}</span>);

function visible(text: string): ReactNode {
  if (!INVISIBLE.test(text)) return text;
  return alternate(text, INVISIBLE, (part, hidden) => {
    if (!hidden) return part;
    const [first = "", ...rest] = part;
    return (
      <span title="Invisible in an editor" className="rounded-xs bg-bad-wash px-0.5 text-bad">
        {codeOf(first)}
        {rest.length > 0 && ` and ${rest.length} more`}
      </span>
    );
  });
}

/** One line of a skill's file, with the words of a search marked. */
export function SourceText({ text, words = [] }: { text: string; words?: string[] }) {
  if (words.length === 0) return visible(text);
  return alternate(text, anyOf(words), (part, matches) =>
    matches ? <mark className="rounded-xs bg-warn-wash font-semibold text-ink">{part}</mark> : visible(part),
  );
}
