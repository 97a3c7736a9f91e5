import { CLAUDE_CODE, CODEX } from "@/catalog/agents";
import type { CopyDetails } from "@/core/catalog";
import { shellWord } from "@/core/shell-word";
import type { Tables } from "@/db/store";
import { getOrigin } from "./origin";

/** Agents copy a plugin as they install it, so a change to its source does not reach them by itself. */
export function releaseAdvice(tables: Tables, skill: string, agents = [CLAUDE_CODE]): string[] {
  const [source] = getOrigin(tables, skill, [])
    .copies.filter(({ scope }) => scope === "plugin")
    .toSorted((a, b) => b.lastSeen - a.lastSeen);
  const { plugin, release } = source ? tables.catalog.detailsOf(source.id) : {};
  if (!plugin) return [];
  return [
    ...(agents.includes(CLAUDE_CODE) ? [forClaudeCode(plugin, release)] : []),
    ...(agents.includes(CODEX) ? [FOR_CODEX] : []),
  ];
}

const FOR_CODEX = 'Codex gets it with "codex plugin marketplace upgrade" or, from a clone, with a pull.';

function forClaudeCode(plugin: string, release: CopyDetails["release"]): string {
  const id = release?.marketplace ? `${plugin}@${release.marketplace}` : plugin;
  const update = `people run "claude plugin update ${shellWord(id)}"`;
  if (release?.version === null) return `Claude Code gets the change once ${update}.`;
  const scanned = release ? ` It was ${release.version} at the last scan.` : "";
  return `Claude Code gets the change once the plugin has a new "version", and ${update}. The version is in its .claude-plugin/plugin.json or, if not there, in marketplace.json.${scanned}`;
}
