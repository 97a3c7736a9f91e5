import { posix } from "node:path";
import type { ListingEntry } from "@/core/events";
import { LIMITS } from "@/core/limits";
import { estimateTokens } from "@/core/token-estimate";
import { descriptionHash } from "@/core/version-hash";
import { normalPath } from "../shell/paths";
import { scopeOf } from "../thread/skill-folders";
import type { SkillFolder, Thread } from "../thread/state";

const HEADING = /^### Available skills\r?$/m;
const ROOT = /^- `(\w+)` = `(.+)`\r?$/gm;
const LOCATION = /\((?:file|[a-z]+ (?:resource|package)): /g;

/** Over its budget, Codex cuts descriptions to one length and marks none. Chance rarely makes so many the longest. */
const FEWEST_CUT_ALIKE = 3;

/** It counts in tokens, so the cuts differ by a few characters. */
const CUT_SPREAD = 6;

/** A shorter listing fits the smallest budget. */
const SHORTEST_OVER_BUDGET = 6_000;

export const holdsListing = (text: string) => text.includes("## Skills") && HEADING.test(text);

/** The skills that a message offers, and where they lie. */
export function parseListing(
  text: string,
  thread: Thread,
): { skills: ListingEntry[]; folders: SkillFolder[] } {
  const roots = new Map(Array.from(text.matchAll(ROOT), ([, alias, root]) => [alias, root]));
  const [section = ""] = (text.split(HEADING)[1] ?? "").split(/^(?:#|<\/)/m);
  const entries = section
    .split(/\r?\n/)
    .flatMap((line) => parseEntry(line, roots) ?? [])
    .slice(0, LIMITS.skillsPerList);

  const longest = entries.reduce((most, { length }) => Math.max(most, length), 0);
  const looksCut = ({ length, description }: Entry) =>
    length >= longest - CUT_SPREAD && !/[.!?。]$/.test(description);
  const overBudget =
    section.length >= SHORTEST_OVER_BUDGET && entries.filter(looksCut).length >= FEWEST_CUT_ALIKE;

  const skills = entries.map((entry): ListingEntry => {
    const { name, description, folder, tokens } = entry;
    const scope = folder && scopeOf(thread, folder);
    if (!description) return { name, tokens, scope, shown: "name_only" };
    const cut = /(?:\.\.\.|…)$/.test(description) || (overBudget && looksCut(entry));
    if (cut) return { name, tokens, scope, shown: "shortened" };
    return { name, tokens, scope, shown: "full", description_hash: descriptionHash(description) };
  });
  return { skills, folders: entries.flatMap(({ name, folder }) => (folder ? { skill: name, folder } : [])) };
}

type Entry = NonNullable<ReturnType<typeof parseEntry>>;

function parseEntry(line: string, roots: Map<string | undefined, string | undefined>) {
  const nameEnd = line.indexOf(": ");
  const location = Array.from(line.matchAll(LOCATION)).at(-1);
  if (!line.startsWith("- ") || !location || nameEnd > location.index || !line.endsWith(")"))
    return undefined;
  const name = line.slice(2, nameEnd).trim();
  if (!name || name.length > LIMITS.nameLength) return undefined;
  const description = line.slice(nameEnd + 2, location.index).trim();
  const file = line
    .slice(location.index + location[0].length, -1)
    .replace(/^\w+/, (it) => roots.get(it) ?? it);
  const folder = location[0] === "(file: " ? posix.dirname(normalPath(file)) : undefined;
  return { name, description, length: [...description].length, folder, tokens: estimateTokens(`${line}\n`) };
}
