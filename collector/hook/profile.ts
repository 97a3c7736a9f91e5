import { homedir } from "node:os";
import { join } from "node:path";
import { namesIn, readJson } from "./files";

export type Environment = Record<string, string | undefined>;

export interface Config {
  /** With no slash at its end. */
  url: string;
  key?: string;
  /** Send every prompt and reply, not only those of rated tasks. */
  prompts: boolean;
  user?: string;
  pseudonym: boolean;
  /** The share of tasks after which the user is asked for a rating. */
  ask_rate: number;
  /** The Node.js that ran `connect`. */
  node?: string;
  /** What stands for `skillwatch` on this machine, where that is not on the PATH. */
  command?: string;
}

/** One server's settings, spool and reading positions. Work for one server never reaches another. */
export interface Profile {
  folder: string;
  config: Config;
}

export const DEFAULTS = { prompts: false, pseudonym: false, ask_rate: 0.1 } as const;

export const collectorFolder = (home = homedir()) => join(home, ".skillwatch", "collector");

/** The profile that `connect` writes. A team's plugin has one of its own beside it. */
export const personalFolder = (home?: string) => join(collectorFolder(home), "personal");

export const configFile = (folder: string) => join(folder, "config.json");

export function readProfile(folder: string): Profile | undefined {
  const saved = readJson<Config>(configFile(folder));
  return typeof saved?.url === "string" ? { folder, config: { ...DEFAULTS, ...saved } } : undefined;
}

/** The personal profile first. */
export function allProfiles(home?: string): Profile[] {
  const root = collectorFolder(home);
  return namesIn(root).flatMap((name) => readProfile(join(root, name)) ?? []);
}

/** A CI job has its key in a variable. One that was set for another server is not used. */
export function withKeyFrom(environment: Environment, profile: Profile): Profile {
  const { config } = profile;
  const url = environment.SKILLWATCH_URL?.replace(/\/+$/, "") || config.url;
  const key = config.key || (url === config.url && environment.SKILLWATCH_KEY) || undefined;
  return { ...profile, config: { ...config, key } };
}

export const isOn = (value: string | undefined) => !!value && !/^(?:0|false|no|off)$/i.test(value.trim());

const CI_VARIABLES = [
  "CI",
  "GITHUB_ACTIONS",
  "GITLAB_CI",
  "BUILDKITE",
  "JENKINS_URL",
  "TEAMCITY_VERSION",
  "TF_BUILD",
  "CODEBUILD_BUILD_ID",
  "bamboo_buildKey",
];

export function isAutomated(environment: Environment): boolean {
  if (environment.SKILLWATCH_AUTOMATED) return isOn(environment.SKILLWATCH_AUTOMATED);
  return CI_VARIABLES.some((name) => isOn(environment[name]));
}
