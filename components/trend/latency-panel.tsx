import type { LatencyBar } from "@/core/api/summary";
import { BAR_EDGES_MS } from "@/core/latency";
import { Key } from "../charts/chart-style";
import { ChartView } from "../charts/chart-view";
import { DataTable } from "../ui/data-table";
import { EmptyState } from "../ui/empty-state";
import { formatDurationRange } from "../ui/format-numbers";
import { InlineCommand } from "../ui/inline-command";
import { lazyPart } from "../ui/lazy-part";
import { Loaded } from "../ui/loaded";
import { Panel } from "../ui/panel";
import { Count } from "../ui/tasks-link";
import { useLatency } from "./use-trend";

const Histogram = lazyPart(() => import("./histogram"));

const span = (bar: LatencyBar) => formatDurationRange(bar.from_ms, bar.to_ms);

export function LatencyPanel({ skill, className }: { skill?: string; className?: string }) {
  const latency = useLatency(skill);
  const tasksOf = (bar: LatencyBar) => ({ skill, latency_from: bar.from_ms, latency_to: bar.to_ms });
  return (
    <Panel title="Load latency" term="latency" className={className}>
      <Loaded report={latency} height={244}>
        {({ items }) =>
          items.some((bar) => bar.loads > 0) ? (
            <ChartView
              name="load latency"
              csv={latency.csv}
              height={200}
              legend={<Key swatch="soft">Loads, by time taken</Key>}
              chart={<Histogram bars={withNeighbours(items)} tasksOf={tasksOf} />}
              table={
                <DataTable
                  label="Loads by latency"
                  rows={items}
                  rowKey={span}
                  columns={[
                    { header: "Latency", width: 160, grows: true, cell: span },
                    {
                      header: "Loads",
                      width: 100,
                      numeric: true,
                      cell: (bar) => <Count value={bar.loads} tasks={tasksOf(bar)} />,
                    },
                  ]}
                />
              }
            />
          ) : (
            <EmptyState kind="not-measured" title="Latency is not measured">
              No load in this period reported its <code className="text-xs">latency_ms</code>. Imported
              history seldom has it: <InlineCommand>connect</InlineCommand> measures Claude Code’s loads from
              now on.
            </EmptyState>
          )
        }
      </Loaded>
    </Panel>
  );
}

const FEW_BARS = 5;
const NEIGHBOURS = 3;

/** Empty bars on both sides give a few loads a scale, where one bar would fill the chart. */
function withNeighbours(bars: LatencyBar[]): LatencyBar[] {
  const [first, last] = [bars.at(0), bars.at(-1)];
  if (!first || !last || bars.length >= FEW_BARS) return bars;
  const empty = BAR_EDGES_MS.slice(1).map((to_ms, index) => ({
    from_ms: BAR_EDGES_MS[index] ?? 0,
    to_ms,
    loads: 0,
  }));
  return [
    ...empty.filter((bar) => bar.to_ms <= first.from_ms).slice(-NEIGHBOURS),
    ...bars,
    ...empty.filter((bar) => bar.from_ms >= last.to_ms).slice(0, NEIGHBOURS),
  ];
}
