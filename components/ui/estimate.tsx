import type { SkillRow } from "@/core/api/skills";
import type { TaskSelection } from "../filters/use-links";
import { formatCompact, formatShare, SMALLEST_SHARE } from "./format-numbers";
import { TasksLink } from "./tasks-link";
import { Unknown } from "./unknown";

interface EstimateProps {
  value: number | null;
  unit: "share" | "tokens";
  /** Some sizes are unknown, so the truth is no less than this. */
  atLeast?: boolean;
  tasks?: TaskSelection;
}

export function Estimate({ value, unit, atLeast, tasks }: EstimateProps) {
  if (value === null || (atLeast && value < SMALLEST_SHARE)) return <Unknown />;
  const text = unit === "share" ? formatShare(value) : formatCompact(value);
  const exact = value === 0 || text.startsWith("<");
  return (
    <span className="whitespace-nowrap">
      {atLeast && <span className="font-normal text-muted text-xs tracking-normal">at least </span>}
      {!atLeast && !exact && <span className="mr-0.5 font-normal text-muted">≈</span>}
      <TasksLink tasks={value ? tasks : undefined}>{text}</TasksLink>
    </span>
  );
}

/** The tasks in which a skill took context. */
export const costTasks = (skill: string, offered: number): TaskSelection => ({
  skill,
  relation: offered ? "offered" : "in_context",
  has: "usage",
});

interface ContextShareProps {
  cost: Pick<SkillRow, "context_share" | "context_share_floor">;
  tasks?: TaskSelection;
}

export function ContextShare({ cost, tasks }: ContextShareProps) {
  const value = cost.context_share ?? cost.context_share_floor;
  return <Estimate unit="share" value={value} atLeast={cost.context_share === null} tasks={tasks} />;
}
