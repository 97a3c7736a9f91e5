import type { Random } from "./random";
import { PROJECTS, type Project } from "./skill-traits";

export interface Agent {
  name: string;
  source: string;
  contextWindow: number;
  /** Against the usual wait for a skill. */
  slowness: number;
  version(daysAgo: number): string;
  model(daysAgo: number, random: Random): string;
}

export interface Workday {
  daysAgo: number;
  weekend: boolean;
}

/** A person or a bot. */
export interface Member {
  handle: string;
  agent: Agent;
  /** Most sessions are in the first. */
  projects: readonly Project[];
  automated?: boolean;
  sharesPrompts?: boolean;
  /** Days until an edit to a skill reaches this member's machine. */
  pullLagDays: number;
  /** The chance that another task follows in the same session. */
  persistence: number;
  /** When the day's sessions start, in hours after midnight UTC. */
  sessionHours(day: Workday, random: Random): number[];
}

export const CLAUDE_CODE: Agent = {
  name: "claude-code",
  source: "transcript",
  contextWindow: 200_000,
  slowness: 1,
  version: (daysAgo) => `2.1.${60 - Math.floor(daysAgo / 6)}`,
  model: (daysAgo, random) =>
    random.chance(daysAgo < 40 ? 0.5 : 0.15) ? "claude-opus-4-5" : "claude-sonnet-4-5",
};

const CODEX: Agent = {
  name: "codex",
  source: "transcript",
  contextWindow: 272_000,
  slowness: 2.4,
  version: (daysAgo) => `0.${98 - Math.floor(daysAgo / 10)}.0`,
  model: () => "gpt-5-codex",
};

const GEMINI_CLI: Agent = {
  name: "gemini",
  source: "otlp",
  contextWindow: 1_000_000,
  slowness: 1.5,
  version: (daysAgo) => `0.${30 - Math.floor(daysAgo / 14)}.0`,
  model: () => "gemini-2.5-pro",
};

const PEOPLE = 35;
const AGENTS = [CLAUDE_CODE, CLAUDE_CODE, CODEX, CLAUDE_CODE, CLAUDE_CODE, GEMINI_CLI, CLAUDE_CODE];
const HOME_PROJECTS: readonly Project[] = [...PROJECTS, "storefront", "payments-api", "storefront"];
const OFFICE_UTC_OFFSETS = [1, 1, -5, 1, -5, 8];
const LOCAL_START_HOURS = [8, 9, 9, 10, 10, 10, 11, 11, 12, 13, 14, 14, 15, 15, 16, 16, 17, 18];
const SESSIONS_A_DAY = 1.6;

/** Dealt in turn, not drawn, so that every seed has people on every agent and project. */
const inTurn = <Item>(items: readonly Item[], index: number) => items[index % items.length] as Item;

export function hirePeople(random: Random): Member[] {
  return Array.from({ length: PEOPLE }, (_, index) => hire(index, random.fork(index)));
}

function hire(index: number, random: Random): Member {
  const keenness = inTurn([1, 0.5, 1.6, 0.8, 1.2, 0.6, 1.3, 0.9, 1.1], index);
  const utcOffset = inTurn(OFFICE_UTC_OFFSETS, index);
  const joinedDaysAgo = index % 9 === 8 ? random.between(20, 70) : Infinity;
  const leaveEndedDaysAgo = random.between(0, 150);

  return {
    handle: `dev-${String(index + 1).padStart(2, "0")}`,
    agent: inTurn(AGENTS, index),
    projects: [inTurn(HOME_PROJECTS, index), random.pick(PROJECTS)],
    sharesPrompts: index % 11 === 0,
    pullLagDays: random.pick([0, 0, 0, 1, 1, 3]),
    persistence: 0.64,
    sessionHours({ daysAgo, weekend }, dice) {
      const onLeave = daysAgo > leaveEndedDaysAgo && daysAgo <= leaveEndedDaysAgo + 7;
      if (onLeave || daysAgo > joinedDaysAgo) return [];
      const adoption = Math.max(0.12, 1 - (daysAgo / 66) ** 2);
      const mean = SESSIONS_A_DAY * keenness * adoption * (weekend ? 0.1 : 1);
      const sessions = dice.round(mean * (0.5 + dice.fraction()));
      return Array.from(
        { length: sessions },
        () => dice.pick(LOCAL_START_HOURS) + dice.fraction() - utcOffset,
      );
    },
  };
}
