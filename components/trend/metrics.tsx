import type { ReactNode } from "react";
import type { Summary, TrendDay } from "@/core/api/summary";
import type { TaskSelection } from "../filters/use-links";
import type { Term } from "../ui/definitions";
import type { DeltaProps } from "../ui/delta";
import {
  formatCompact,
  formatCount,
  formatDuration,
  formatShare,
  formatShareTick,
  plural,
} from "../ui/format-numbers";
import { RateBasis, type RateFacts } from "../ui/rate";
import { Count } from "../ui/tasks-link";

export const SCALES = {
  count: { format: formatCount, formatTick: formatCompact, change: "percent" },
  share: { format: formatShare, formatTick: formatShareTick, change: "points" },
  duration: { format: formatDuration, formatTick: formatDuration, change: "percent" },
} as const;

/** A headline number that can drive the chart. */
export interface Metric {
  key: "hit_rate" | "loads" | "failures" | "tasks" | "offered" | "latency_p50_ms" | "latency_p95_ms";
  label: string;
  term: Term;
  scale: keyof typeof SCALES;
  good?: DeltaProps["good"];
  now: number | null;
  before: number | null | undefined;
  unknown?: string;
  detail: ReactNode;
  tasks: TaskSelection;
  sample?(day: TrendDay): string;
}

export const hitRateMetric = (term: Term, facts: RateFacts, before: number | null | undefined): Metric => ({
  key: "hit_rate",
  label: "Hit rate",
  term,
  scale: "share",
  now: facts.rate,
  before,
  unknown: facts.unknown,
  detail: facts.rate !== null && <RateBasis {...facts} />,
  tasks: facts.countTasks ?? {},
  sample: (day) => `over ${plural(day.offered, "task")}`,
});

type Latency = Pick<Summary, "latency_p50_ms" | "latency_p95_ms" | "latency_samples">;

export function latencyMetrics(now: Latency, before: Latency | undefined, skill?: string): Metric[] {
  const tasks = { skill, latency_from: 0 };
  return (["p50", "p95"] as const).map((percentile) => {
    const key = `latency_${percentile}_ms` as const;
    return {
      key,
      label: `Latency ${percentile}`,
      term: "latency",
      scale: "duration",
      good: "down",
      now: now[key],
      before: before?.[key],
      detail: now.latency_samples > 0 && (
        <>
          over <Count value={now.latency_samples} noun="load" tasks={tasks} />
        </>
      ),
      tasks,
      sample: (day) => `over ${plural(day.latency_samples, "load")}`,
    };
  });
}
