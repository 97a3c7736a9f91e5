import type { CatalogSkill } from "@/core/catalog";
import { getOrCreate, groupBy } from "@/core/collections";
import type { ListingId } from "@/core/task-facts";
import { sumByEntry, sumOverEntries } from "@/db/queries/listing-sums";
import type { Tables } from "@/db/store";
import type { Period } from "../period";
import type { SkillHistory } from "../skill-history";

/** For agents whose listings do not always say where a skill came from. */
const BUNDLED_NAMES: Record<string, readonly string[]> = {
  "claude-code": [
    "claude-api",
    "code-review",
    "dataviz",
    "fewer-permission-prompts",
    "init",
    "keybindings-help",
    "loop",
    "plugin-authoring",
    "run",
    "security-review",
    "simplify",
    "update-config",
    "workflow-authoring",
  ],
  codex: ["imagegen", "openai-docs", "skill-creator", "skill-installer"],
  gemini: ["antigravity-support", "skill-creator"],
  opencode: ["customize-opencode"],
};

/** A team may well call a skill of its own `code-review`, but not this many of them. */
const NAMES_THAT_TELL = 4;

/** The skills of these listings that came with the agent. */
function bundledIn(tables: Tables, agent: string, listings: ListingId[]): Set<string> {
  const known = Object.hasOwn(BUNDLED_NAMES, agent) ? (BUNDLED_NAMES[agent] ?? []) : [];
  const present = sumOverEntries(tables, listings, ({ name }) => known.includes(name));
  const telling = present.map((count) => Number(count >= Math.min(NAMES_THAT_TELL, known.length)));
  const bundled = new Set<string>();
  for (const [{ name, scope }, sums] of sumByEntry(tables, listings, { telling }))
    if (scope === "bundled" || (scope === undefined && sums.telling > 0 && known.includes(name)))
      bundled.add(name);
  return bundled;
}

/** For each skill that came with an agent, those agents, whatever the period and its filters. */
export function bundlersOf(period: Period, history: SkillHistory): Map<string, Set<string>> {
  const bundlers = new Map<string, Set<string>>();
  for (const [agent, own] of groupBy(history.listings(), ({ scope }) => period.scope(scope).agent)) {
    const listings = own.map(({ listing }) => listing);
    for (const name of bundledIn(period.tables, agent, listings))
      getOrCreate(bundlers, name, () => new Set()).add(agent);
  }
  return bundlers;
}

/** A copy of the team's own takes the place of a bundled skill of the same name. */
export const hasOwnCopy = (skill: CatalogSkill | undefined): boolean =>
  skill?.copies.some(
    (copy) => copy.removedAt === null && (copy.revision !== null || copy.scope !== "unknown"),
  ) ?? false;
