import { CLAUDE_CODE, CODEX } from "@/catalog/agents";
import type { Changes } from "@/core/api/weekly-review";
import type { CopyDetails } from "@/core/catalog";
import { shellWord } from "@/core/shell-word";
import { listed } from "@/core/wording";
import type { Tables } from "@/db/store";
import { getOrigin } from "./origin";

type Release = Changes["releases"][number];

interface Plugin {
  name: string;
  release: CopyDetails["release"];
}

/** A skill whose change these agents have yet to get. */
export interface Unreleased {
  skill: string;
  agents: string[];
}

const distinct = (texts: string[]) => [...new Set(texts)];

const STEPS: Record<string, (plugins: Plugin[]) => { instruction: string; commands: string[] }> = {
  [CLAUDE_CODE](plugins) {
    const versioned = plugins
      .filter(({ release }) => release?.version !== null)
      .map(({ name, release }) => (release ? `${name} (${release.version} at the last scan)` : name));
    return {
      instruction:
        versioned.length > 0
          ? `Claude Code needs a new "version" of ${listed(distinct(versioned))}, in .claude-plugin/plugin.json or, if not there, in marketplace.json. Then its users run`
          : "People on Claude Code run",
      // Without the first, an update may look at an old clone of the marketplace and find nothing new.
      commands: plugins.flatMap(({ name, release }) =>
        release?.marketplace
          ? [
              `claude plugin marketplace update ${shellWord(release.marketplace)}`,
              `claude plugin update ${shellWord(`${name}@${release.marketplace}`)}`,
            ]
          : ["claude plugin marketplace update", `claude plugin update ${shellWord(name)}`],
      ),
    };
  },
  // The upgrade renews only what came from a git URL. Adding again also renews what came from a folder.
  [CODEX]: (plugins) => ({
    instruction: "People on Codex run",
    commands: plugins.flatMap(({ name, release }) => [
      "codex plugin marketplace upgrade",
      `codex plugin add ${shellWord(`${name}@${release?.marketplace ?? "MARKETPLACE"}`)}`,
    ]),
  }),
};

function pluginOf(tables: Tables, skill: string): Plugin | undefined {
  const [source] = getOrigin(tables, skill, [])
    .copies.filter(({ scope }) => scope === "plugin")
    .toSorted((a, b) => b.lastSeen - a.lastSeen);
  const { plugin, release } = source ? tables.catalog.detailsOf(source.id) : {};
  return plugin ? { name: plugin, release } : undefined;
}

/** Agents copy a plugin as they install it, so a change to its source does not reach them by itself. */
export function releasesOf(tables: Tables, unreleased: Unreleased[]): Release[] {
  return Object.entries(STEPS).flatMap(([agent, stepsFor]) => {
    const waiting = unreleased.flatMap(({ skill, agents }) => {
      const plugin = agents.includes(agent) && pluginOf(tables, skill);
      return plugin ? { skill, plugin } : [];
    });
    if (waiting.length === 0) return [];
    const { instruction, commands } = stepsFor(waiting.map(({ plugin }) => plugin));
    const skills = waiting.map(({ skill }) => skill);
    return { agent, skills, instruction: `${instruction}:`, text: distinct(commands).join("\n") };
  });
}

export const releaseInWords = ({ instruction, text }: Release): string =>
  `${instruction} ${listed(text.split("\n").map((command) => `"${command}"`))}.`;

export const releaseAdvice = (tables: Tables, skill: string, agents = [CLAUDE_CODE]): string[] =>
  releasesOf(tables, [{ skill, agents }]).map(releaseInWords);
