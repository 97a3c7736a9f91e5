import type { Outcomes } from "@/core/api/common";
import type { SkillRow } from "@/core/api/skills";
import type { TaskSelection } from "../filters/use-links";
import { formatInterval, formatShare } from "./format-numbers";
import { Count } from "./tasks-link";
import { Unknown } from "./unknown";

export interface RateFacts {
  rate: number | null;
  interval: [number, number] | null;
  count: number;
  countTasks?: TaskSelection;
  of: number;
  ofTasks?: TaskSelection;
  assumed?: boolean;
  /** Why there is no rate. */
  unknown?: string;
}

export const hitRateOf = (skill: SkillRow): RateFacts => ({
  rate: skill.hit_rate,
  interval: skill.hit_rate_interval,
  count: skill.offered_hits,
  countTasks: { skill: skill.name, relation: "offered_hit" },
  of: skill.offered,
  ofTasks: { skill: skill.name, relation: "offered" },
  assumed: skill.assumed,
  unknown: "not offered",
});

export const wentBadlyOf = (outcomes: Outcomes, tasks: TaskSelection | undefined): RateFacts => ({
  rate: outcomes.rate,
  interval: outcomes.interval,
  count: outcomes.went_badly,
  countTasks: tasks && { ...tasks, went_badly: true },
  of: outcomes.judged,
  ofTasks: tasks && { ...tasks, has: "verdict" },
});

/** A rate never stands alone: its interval is beside it, and its counts below. */
export function Rate(facts: RateFacts) {
  if (facts.rate === null) return <Unknown>{facts.unknown}</Unknown>;
  return (
    <span className="inline-block whitespace-nowrap align-middle tabular-nums">
      <span className="block">
        <span className="font-medium">{formatShare(facts.rate)}</span> <RateInterval {...facts} />
      </span>{" "}
      <span className="block text-muted text-xs">
        <RateCounts {...facts} />
      </span>
    </span>
  );
}

export function RateInterval({ interval }: RateFacts) {
  if (!interval) return null;
  return (
    <span title="95% interval" className="whitespace-nowrap text-muted text-xs">
      ({formatInterval(interval)})
    </span>
  );
}

export function RateCounts({ count, countTasks, of, ofTasks, assumed }: RateFacts) {
  return (
    <>
      <Count value={count} tasks={countTasks} /> of <Count value={of} tasks={ofTasks} />
      {assumed && <Assumed />}
    </>
  );
}

export function Assumed() {
  return (
    <span
      title="Some sessions sent no listing, and are assumed to have offered it"
      className="text-warn text-xs"
    >
      {" "}
      assumed
    </span>
  );
}
