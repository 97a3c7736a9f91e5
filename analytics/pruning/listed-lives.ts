import { getOrCreate } from "@/core/collections";
import type { Day } from "@/core/days";
import type { Period } from "../period";
import type { SkillHistory } from "../skill-history";
import { bundlersOf } from "./bundled";

/** What listings have ever said of a skill. */
export interface ListedLife {
  /** Absent if no task has carried one of them. */
  lastDay?: Day;
  /** The hash of each description, with its first day. */
  descriptions: Map<string, Day>;
  versions: Set<string>;
  /** The agents that ship it. */
  bundledWith: Set<string>;
}

/** `ever` is the whole history, with no filter. */
export function getListedLives(ever: Period, history: SkillHistory): Map<string, ListedLife> {
  const lives = new Map<string, ListedLife>();
  const lifeOf = (name: string) =>
    getOrCreate(
      lives,
      name,
      (): ListedLife => ({ descriptions: new Map(), versions: new Set(), bundledWith: new Set() }),
    );
  for (const [{ name, description_hash: hash, version }, { first, last }] of history.entries) {
    const life = lifeOf(name);
    if (hash) life.descriptions.set(hash, Math.min(life.descriptions.get(hash) ?? first, first));
    if (version) life.versions.add(version);
    if (last !== undefined) life.lastDay = Math.max(life.lastDay ?? last, last);
  }

  for (const [name, agents] of bundlersOf(ever, history)) lifeOf(name).bundledWith = agents;
  return lives;
}
