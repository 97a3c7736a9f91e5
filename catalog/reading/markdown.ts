export interface Line {
  text: string;
  /** From 1, in its file. */
  number: number;
  /** Within a fenced block, the fences included. */
  code: boolean;
}

const FENCE = /^[ \t>]*(?:[-*] |\d+\. )?(`{3,}|~{3,})(.*)$/;

/** Lines rather than a syntax tree, because every finding needs its line and little else. */
export function markdownLines(lines: string[], firstNumber = 1): Line[] {
  let open: string | undefined;
  return lines.map((text, index) => {
    const [, fence, rest = ""] = FENCE.exec(text) ?? [];
    const wasOpen = open !== undefined;
    if (fence && !open && !rest.includes("`")) open = fence;
    else if (fence && open && fence.startsWith(open) && !rest.trim()) open = undefined;
    return { text, number: firstNumber + index, code: wasOpen || open !== undefined };
  });
}

export const isMarkdown = (path: string): boolean => /\.(?:md|mdx|markdown)$/i.test(path);

export const isHeading = ({ text, code }: Line): boolean => !code && /^ {0,3}#{1,6}[ \t]+\S/.test(text);

/** What Claude Code lists for a skill that has no description. */
export function openingLine(body: Line[]): string {
  const line = (body.find(({ text }) => text.trim())?.text ?? "").trim().replace(/^#+\s+/, "");
  return line.length > 100 ? `${line.slice(0, 97)}...` : line;
}

/** What stands in for a missing description. */
export function firstParagraph(body: Line[]): string | null {
  const start = body.findIndex(({ text }) => text.trim());
  const first = body[start];
  if (!first || first.text.startsWith("---")) return null;
  if (isHeading(first)) return first.text.replace(/^ *#+/, "").trim();
  const end = body.findIndex((line, index) => index > start && (!line.text.trim() || isHeading(line)));
  const lines = body.slice(start, end === -1 ? undefined : end);
  return lines.map(({ text }) => text.trim()).join(" ");
}

const INLINE_CODE = /(`{1,3})[^`]+\1/g;
const LINK =
  /\]\( {0,3}(?:<([^<>]{1,500})>|((?:[^\s()]|\([^\s()]{0,100}\)){1,500}))(?: +["'][^)]{0,300})?\)/g;
const LINK_DEFINITION = /^ {0,3}\[[^\]^]{1,200}\]: +<?([^\s>]*[./][^\s>]+)>?(?: +["'(].*)?$/;

/** The relative paths that a line links to, without their fragments. */
export function relativeLinks({ text, code }: Line): string[] {
  if (code || !/\][(:]/.test(text)) return [];
  const prose = text.replace(INLINE_CODE, "code");
  const targets = [...prose.matchAll(LINK)].map((match) => match[1] ?? match[2]);
  return [...targets, LINK_DEFINITION.exec(prose.slice(0, 1_000))?.[1]].flatMap((target) => {
    if (!target || /^(?:[a-z][a-z\d+.-]*:|[#/~]|www\.)/i.test(target)) return [];
    return decoded(target.replace(/[#?].*/, "")) || [];
  });
}

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
