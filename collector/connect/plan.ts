import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { digest } from "@/core/digest";
import type { Agent, Machine } from "../agents/agent";
import { PRIVATE_FILE, readJson } from "../hook/files";
import { type Config, configFile, DEFAULTS, personalFolder, readProfile } from "../hook/profile";
import { segmentsOf } from "../hook/spool";
import { type Change, isNeeded, ownFile, readIfThere } from "./changes";
import { readSettings } from "./json-settings";
import { installedFolder, setupOf } from "./setup";

/** A user's file as it was before `connect`, and a hash of what `connect` made of it. */
type Originals = Record<string, { text?: string; became: string }>;

const originalsFile = ({ home }: Machine, agent: Agent) =>
  join(personalFolder(home), "connected", `${agent.name}.json`);

export const isConnected = (machine: Machine, agent: Agent) => existsSync(originalsFile(machine, agent));

/** The saved settings under those that were given. An empty key or user removes the saved one. */
export function nextConfig({ home }: Machine, given: Partial<Config>, defaultUrl: string): Config {
  // To start afresh from a damaged file could turn a pseudonym back into a name.
  const saved: Partial<Config> = readSettings(configFile(personalFolder(home)));
  const url = given.url ?? saved.url ?? defaultUrl;
  return {
    url,
    // One server's key is not sent to another.
    key: (given.key ?? (url === saved.url ? saved.key : undefined)) || undefined,
    prompts: given.prompts ?? saved.prompts ?? DEFAULTS.prompts,
    user: (given.user ?? saved.user) || undefined,
    pseudonym: given.pseudonym ?? saved.pseudonym ?? DEFAULTS.pseudonym,
    ask_rate: given.ask_rate ?? saved.ask_rate ?? DEFAULTS.ask_rate,
    node: process.execPath,
    command: given.command === "skillwatch" ? undefined : given.command,
  };
}

function privateFile(path: string, value: object | undefined, details?: string[]): Change {
  return { ...ownFile(path, value && `${JSON.stringify(value, null, 2)}\n`, details), mode: PRIVATE_FILE };
}

function configChange({ home }: Machine, config: Config | undefined): Change {
  const path = configFile(personalFolder(home));
  const saved = readJson<Config>(path);
  const names = Object.keys({ ...saved, ...config }) as (keyof Config)[];
  const details = names
    .filter((name) => config && saved?.[name] !== config[name])
    .map((name) => {
      if (config?.[name] === undefined) return `- ${name}`;
      return `+ ${name}: ${name === "key" ? "(hidden)" : JSON.stringify(config[name])}`;
    });
  return privateFile(path, config, details);
}

/** What must be written. The agents' own settings come after the scripts that they name. */
export function planConnect(machine: Machine, agents: Agent[], config: Config): Change[] {
  const perAgent = agents.flatMap((agent) => {
    const setup = setupOf(machine, agent.name, config.node);
    const changes = agent.connect(setup).filter(isNeeded);
    const withOurs = agent.disconnect(setup).filter(isNeeded);
    const originals = readJson<Originals>(originalsFile(machine, agent)) ?? {};
    for (const { path, before, after } of changes.filter((change) => change.shared)) {
      const [known, became] = [originals[path], digest(after ?? "")];
      if (known?.became === digest(before ?? "")) known.became = became;
      else if (withOurs.some((change) => change.path === path)) delete originals[path];
      else originals[path] = { text: before, became };
    }
    return [privateFile(originalsFile(machine, agent), originals), ...changes];
  });
  return [configChange(machine, config), ...perAgent].filter(isNeeded);
}

/** Whether `connect` changes what the agent itself reads, so that the user has a step to take. */
export function changesAgent(machine: Machine, agent: Agent, config: Config): boolean {
  const setup = setupOf(machine, agent.name, config.node);
  return agent.connect(setup).some((change) => isNeeded(change) && !change.path.startsWith(setup.folder));
}

/** `others` are the agents that stay connected. */
export function planDisconnect(machine: Machine, agents: Agent[], others: Agent[]): Change[] {
  const profile = readProfile(personalFolder(machine.home));
  const changes = agents.flatMap((agent) => {
    const originals = readJson<Originals>(originalsFile(machine, agent)) ?? {};
    const edited = agent.disconnect(setupOf(machine, agent.name, profile?.config.node));
    // The agent's folder may have been another at the time, by a variable such as CLAUDE_CONFIG_DIR.
    const elsewhere = Object.keys(originals)
      .filter((path) => !edited.some((change) => change.path === path))
      .map((path) => ownFile(path, readIfThere(path)));
    const restored = [...edited, ...elsewhere].map((change) => {
      const original = originals[change.path];
      return original?.became === digest(change.before ?? "") ? { ...change, after: original.text } : change;
    });
    return [...restored, privateFile(originalsFile(machine, agent), undefined)];
  });
  if (others.length > 0 || !profile) return changes.filter(isNeeded);

  // An import must go on naming the user alike, and unsent events need their address.
  const { key: _, ...config } = profile.config;
  const stays = config.user || config.pseudonym || segmentsOf(profile).length > 0;
  return [...changes, configChange(machine, stays ? config : undefined)].filter(isNeeded);
}

/** Scripts and reading positions, once the agents' settings no longer name them. */
export function removeInstalled(machine: Machine, agents: Agent[]): void {
  const personal = personalFolder(machine.home);
  const folders = agents.flatMap(({ name }) => [
    installedFolder(machine, name),
    join(personal, "agents", name),
  ]);
  if (!existsSync(configFile(personal))) folders.push(personal);
  for (const folder of folders) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
