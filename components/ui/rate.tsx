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

/** A rate never stands alone: its counts and its interval are below it. */
export function Rate(facts: RateFacts) {
  if (facts.rate === null) return <Unknown>{facts.unknown}</Unknown>;
  return (
    <span className="block tabular-nums">
      <span className="block">
        {facts.assumed && <Assumed />} <span className="font-medium">{formatShare(facts.rate)}</span>
      </span>{" "}
      <span className="block text-muted text-xs">
        <RateBasis {...facts} assumed={false} />
      </span>
    </span>
  );
}

export function RateBasis({ count, countTasks, of, ofTasks, assumed, interval }: RateFacts) {
  return (
    <>
      <span className="whitespace-nowrap">
        <Count value={count} tasks={countTasks} /> of <Count value={of} tasks={ofTasks} />
        {assumed && <Assumed />}
      </span>{" "}
      {interval && (
        <span title="95% interval" className="whitespace-nowrap">
          ({formatInterval(interval)})
        </span>
      )}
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
