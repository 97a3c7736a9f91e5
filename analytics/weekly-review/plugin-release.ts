import { CLAUDE_CODE } from "@/catalog/agents";
import { shellWord } from "@/core/shell-word";
import type { Tables } from "@/db/store";
import { getOrigin } from "./origin";
import type { Retirement } from "./retirements";

/** Claude Code copies a plugin as it installs it, and takes no new copy while the plugin's version stays the same. */
export function releaseAdvice(tables: Tables, skill: string): string | undefined {
  const [source] = getOrigin(tables, skill, [])
    .copies.filter(({ scope }) => scope === "plugin")
    .toSorted((a, b) => b.lastSeen - a.lastSeen);
  const { plugin, release } = source ? tables.catalog.detailsOf(source.id) : {};
  if (!plugin) return undefined;
  const id = release?.marketplace ? `${plugin}@${release.marketplace}` : plugin;
  const update = `people run "claude plugin update ${shellWord(id)}"`;
  if (release?.version === null) return `Claude Code gets a change to a plugin once ${update}.`;
  const scanned = release ? `${release.version} at the last scan` : "if it has one";
  return `Claude Code gets a change to a plugin only with a new "version" in the plugin's manifest (${scanned}), and once ${update}.`;
}

export const isClaudeCodeBehind = ({ reach }: Retirement): boolean =>
  reach.agents_behind.includes(CLAUDE_CODE);
