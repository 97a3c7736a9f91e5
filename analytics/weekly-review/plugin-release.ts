import { CLAUDE_CODE, CODEX } from "@/catalog/agents";
import type { Changes } from "@/core/api/weekly-review";
import { once } from "@/core/collections";
import { shellWord } from "@/core/shell-word";
import { listed } from "@/core/wording";
import type { Tables } from "@/db/store";
import { ALL_TIME, openPeriod, type ReportContext } from "../period";
import { getSkillHistory } from "../skill-history";
import { type Accepted, type PluginState, pluginStateOf } from "./plugin-state";

type Release = Changes["releases"][number];

/** A decision that these agents may not have got yet. */
export interface Unreleased {
  skill: string;
  accepted: Accepted;
  agents: string[];
}

const distinct = (texts: string[]) => [...new Set(texts)];

function askForVersions(plugins: PluginState[]): string {
  const stale = plugins
    .filter(({ release, isRaised }) => release?.version !== null && !isRaised)
    .map(({ name, release }) => (release ? `${name} (${release.version} at the last scan)` : name));
  return stale.length > 0
    ? `With the change, raise the "version" of ${listed(distinct(stale))}, in .claude-plugin/plugin.json and in marketplace.json, wherever it has one. Then people on Claude Code run`
    : "People on Claude Code run";
}

const STEPS: Record<string, (plugins: PluginState[]) => { instruction: string; commands: string[] }> = {
  [CLAUDE_CODE]: (plugins) => ({
    instruction: askForVersions(plugins),
    // Without the first, an update may look at an old clone of the marketplace and find nothing new.
    commands: plugins.flatMap(({ name, release }) =>
      release?.marketplace
        ? [
            `claude plugin marketplace update ${shellWord(release.marketplace)}`,
            `claude plugin update ${shellWord(`${name}@${release.marketplace}`)}`,
          ]
        : ["claude plugin marketplace update", `claude plugin update ${shellWord(name)}`],
    ),
  }),
  // The upgrade renews only what came from a git URL. Adding again also renews what came from a folder.
  [CODEX]: (plugins) => ({
    instruction: "People on Codex run, for the plugins that they have",
    commands: plugins.flatMap(({ name, release }) => [
      "codex plugin marketplace upgrade",
      `codex plugin add ${shellWord(`${name}@${release?.marketplace ?? "MARKETPLACE"}`)}`,
    ]),
  }),
};

/** Agents copy a plugin as they install it, so a change to its source does not reach them by itself. */
export function releasesOf(tables: Tables, unreleased: Unreleased[]): Release[] {
  return Object.entries(STEPS).flatMap(([agent, stepsFor]) => {
    const waiting = unreleased.flatMap(({ skill, accepted, agents }) => {
      const plugin = agents.includes(agent) && pluginStateOf(tables, skill, accepted);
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

/** For a fix or a merge. No listing shows an edit, so it is for every agent that has had the skill. */
export function createEditAdvice(context: ReportContext) {
  const { tables } = context;
  const history = once(() => getSkillHistory(openPeriod(context, ALL_TIME)));
  const hasHad = (agent: string, skill: string) =>
    tables.scopes.all().some((scope) => scope.agent === agent && history().seenIn(scope.id).has(skill));
  return (skill: string, accepted: Accepted): string[] => {
    if (!pluginStateOf(tables, skill, accepted)) return [];
    const agents = Object.keys(STEPS).filter((agent) => hasHad(agent, skill));
    return releasesOf(tables, [{ skill, accepted, agents }]).map(releaseInWords);
  };
}
