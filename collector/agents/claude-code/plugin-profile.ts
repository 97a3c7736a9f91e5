import { dirname, join } from "node:path";
import { readJson, writeJson } from "../../hook/files";
import {
  type Config,
  collectorFolder,
  configFile,
  type Environment,
  isOn,
  type Profile,
  personalFolder,
  readProfile,
} from "../../hook/profile";
import { TEAM_FILE } from "./names";

export type TeamDefaults = Pick<Config, "url" | "ask_rate" | "prompts" | "pseudonym">;

/** The settings of `connect`; or for a team's plugin, its defaults under the options that the user has set. */
export function pluginProfile(script: string, environment: Environment): Profile | undefined {
  const team = readJson<TeamDefaults>(join(dirname(script), TEAM_FILE));
  if (!team) return readProfile(personalFolder());

  // Claude Code passes only the options that were set, not their defaults.
  const option = (name: string) =>
    environment[`CLAUDE_PLUGIN_OPTION_${name.toUpperCase()}`]?.trim() || undefined;
  const choice = (name: "prompts" | "pseudonym") => (option(name) ? isOn(option(name)) : team[name]);
  const address = (option("url") ?? team.url).replace(/\/+$/, "");
  const askRate = Number(option("ask_rate"));
  const user = option("user");
  const config: Config = {
    url: address.includes("://") ? address : `http://${address}`,
    prompts: choice("prompts"),
    pseudonym: choice("pseudonym"),
    ask_rate: askRate >= 0 && askRate <= 1 ? askRate : team.ask_rate,
    ...(user && { user }),
  };

  // The copy is for `import`, `rate` and `doctor`. The key stays where Claude Code keeps it.
  const folder = join(collectorFolder(), `team-${encodeURIComponent(team.url).slice(0, 200)}`);
  const isSaved = JSON.stringify(readJson(configFile(folder))) === JSON.stringify(config);
  if (!isSaved) writeJson(configFile(folder), config);
  return { folder, config: { ...config, key: option("key") } };
}
