import type { Summary } from "@/core/api/summary";
import { useComparison } from "../data/use-summary";
import { hitRateMetric, latencyMetrics } from "../trend/metrics";
import { TrendPanel } from "../trend/trend-panel";
import { plural } from "../ui/format-numbers";
import type { RateFacts } from "../ui/rate";
import { Count, TasksLink } from "../ui/tasks-link";

export function Headline({ summary }: { summary: Summary }) {
  const before = useComparison()?.summary;
  const hitRate = {
    rate: summary.hit_rate,
    interval: summary.hit_rate_interval,
    count: summary.tasks_with_load,
    countTasks: { has: "load" },
    of: summary.tasks,
    ofTasks: {},
  } satisfies RateFacts;
  const inTasks = (count: number, has: "load" | "failure") =>
    count > 0 && (
      <>
        in <Count value={count} noun="task" tasks={{ has }} />
      </>
    );
  return (
    <TrendPanel
      metrics={[
        hitRateMetric("overall_hit_rate", hitRate, before?.hit_rate),
        {
          key: "tasks",
          label: "Tasks",
          term: "tasks",
          scale: "count",
          now: summary.tasks,
          before: before?.tasks,
          detail: (
            <>
              in <TasksLink tasks={{}}>{plural(summary.sessions, "session")}</TasksLink>
            </>
          ),
          tasks: {},
        },
        {
          key: "loads",
          label: "Loads",
          term: "loads",
          scale: "count",
          now: summary.loads,
          before: before?.loads,
          detail: inTasks(summary.tasks_with_load, "load"),
          tasks: { has: "load" },
        },
        {
          key: "failures",
          label: "Failures",
          term: "failures",
          scale: "count",
          good: "down",
          now: summary.failures,
          before: before?.failures,
          detail: inTasks(summary.tasks_with_failure, "failure"),
          tasks: { has: "failure" },
        },
        ...latencyMetrics(summary, before),
      ]}
    />
  );
}
