import { getOrCreate } from "@/core/collections";
import type { Day } from "@/core/days";
import { UNKNOWN } from "@/core/rollups";
import { getListingSightings, getSkillSightings } from "@/db/queries/sightings";
import type { Period } from "./period";

export interface SkillLife {
  firstSeen: Day;
  lastLoaded?: Day;
  /** False for a name that was only ever asked for in vain. */
  exists: boolean;
}

/** What is known of each skill over all time, whatever the filters. */
export interface SkillHistory {
  skills: Map<string, SkillLife>;
  /** The skills known for this scope's agent and project, each with the day it was first seen there. */
  knownIn(scope: number): ReadonlyMap<string, Day>;
  /** Whether the skill is known for this scope's agent, in this project or because the project is unknown. */
  knownFor(scope: number, skill: string): boolean;
}

export function getSkillHistory({ tables, scope: scopeOf }: Period): SkillHistory {
  const scopes = tables.scopes.all();
  const skills = new Map<string, SkillLife>();
  const known = new Map<string, Map<string, Day>>();

  function knownIn(scope: number) {
    const { agent, project } = scopeOf(scope);
    return getOrCreate(known, JSON.stringify([agent, project]), () => new Map<string, Day>());
  }

  function see(skill: string, day: Day): SkillLife {
    const life = getOrCreate(skills, skill, (): SkillLife => ({ firstSeen: day, exists: false }));
    life.firstSeen = Math.min(life.firstSeen, day);
    return life;
  }

  function confirm(since: Map<string, Day>, skill: string, day: Day): void {
    if ((since.get(skill) ?? Number.POSITIVE_INFINITY) <= day) return;
    since.set(skill, day);
    see(skill, day).exists = true;
  }

  for (const { scope, skill, firstSeen, firstExisted, lastLoaded } of getSkillSightings(tables)) {
    const life = see(skill, firstSeen);
    if (lastLoaded !== null) life.lastLoaded = Math.max(life.lastLoaded ?? lastLoaded, lastLoaded);
    if (firstExisted !== null) confirm(knownIn(scope), skill, firstExisted);
  }
  for (const { scope, listing, firstSeen } of getListingSightings(tables)) {
    const since = knownIn(scope);
    for (const { name } of tables.listings.get(listing)) confirm(since, name, firstSeen);
  }

  function knownFor(scope: number, skill: string): boolean {
    const { agent, project } = scopeOf(scope);
    if (project !== UNKNOWN) return knownIn(scope).has(skill);
    return scopes.some((other) => other.agent === agent && knownIn(other.id).has(skill));
  }

  return { skills, knownIn, knownFor };
}
