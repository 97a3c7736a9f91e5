import { join } from "node:path";
import type { Signal, Verdict } from "./collector";
import { namesIn, uniqueName, writeJson } from "./files";
import type { Profile } from "./profile";

/** One agent's share of a profile. */
export interface Station {
  profile: Profile;
  agent: string;
}

export interface Letter extends Signal {
  time: number;
  automated?: boolean;
  /** For the session's latest task at that time. Its comment is already masked. */
  verdict?: Verdict;
}

/** Reached only if no worker can run. The session files still hold the work. */
const MOST_LETTERS = 2_000;

export const stationPath = ({ profile, agent }: Station, ...names: string[]) =>
  join(profile.folder, "agents", agent, ...names);

export const workerLock = (station: Station) => stationPath(station, "worker.lock");

export const lettersOf = (station: Station) =>
  namesIn(stationPath(station, "inbox")).map((name) => stationPath(station, "inbox", name));

/** Leaves a signal for the worker. Returns its file, which is gone once the worker has acted on it. */
export function post(station: Station, letter: Omit<Letter, "time">): string {
  const path = stationPath(station, "inbox", uniqueName());
  if (letter.verdict || lettersOf(station).length < MOST_LETTERS) {
    writeJson(path, { ...letter, time: Date.now() });
  }
  return path;
}
