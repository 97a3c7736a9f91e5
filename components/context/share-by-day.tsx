import { Bar, BarChart, type BarShapeProps, CartesianGrid, Rectangle, Tooltip, XAxis, YAxis } from "recharts";
import type { TrendDay } from "@/core/api/summary";
import { AXIS, BAR_CURSOR, DAY_AXIS, FILL, GRID, Key, MARGIN, TooltipCard } from "../charts/chart-style";
import { ChartView } from "../charts/chart-view";
import { useOpenTasks } from "../charts/use-open-tasks";
import { valueAxis } from "../charts/value-axis";
import { useReportFilter } from "../filters/use-report-filter";
import { useTrend } from "../trend/use-trend";
import { type Column, DataTable } from "../ui/data-table";
import { Estimate } from "../ui/estimate";
import { formatWeekday } from "../ui/format-dates";
import { formatShareTick } from "../ui/format-numbers";
import { Loaded } from "../ui/loaded";

const tasksOf = ({ day }: TrendDay) => ({ from: day, to: day, has: "usage" }) as const;
const dayName = (day: TrendDay) => `${formatWeekday(day.day)}${day.unfinished ? ", so far" : ""}`;

const shareColumn = (header: string, key: "body_share" | "listing_share"): Column<TrendDay> => ({
  header,
  width: 110,
  numeric: true,
  cell: (day) => <Estimate unit="share" value={day[key]} tasks={tasksOf(day)} />,
});

const COLUMNS: Column<TrendDay>[] = [
  { header: "Day", width: 130, grows: true, cell: dayName },
  shareColumn("Listing", "listing_share"),
  shareColumn("Bodies", "body_share"),
];

export function ShareByDay() {
  const trend = useTrend(useReportFilter());
  return (
    <Loaded report={trend} height={264}>
      {({ items }) => (
        <ChartView
          name="the share by day"
          csv={trend.csv}
          height={220}
          chart={<Stacks days={items} />}
          table={
            <DataTable
              label="Share by day"
              columns={COLUMNS}
              rows={items.toReversed()}
              rowKey={({ day }) => day}
            />
          }
          legend={
            <>
              <Key swatch="solid">Listing</Key>
              <Key swatch="soft">Bodies</Key>
              {items.some((day) => day.unfinished) && <Key swatch="faded">Today so far</Key>}
            </>
          }
        />
      )}
    </Loaded>
  );
}

function Stacks({ days }: { days: TrendDay[] }) {
  const open = useOpenTasks(days, tasksOf);
  const stack = {
    stackId: "share",
    isAnimationActive: false,
    maxBarSize: 56,
    shape: (bar: BarShapeProps) => (
      <Rectangle
        {...bar}
        {...(bar.payload.unfinished && { fillOpacity: 0.3, stroke: "var(--accent)", strokeDasharray: "3 3" })}
      />
    ),
  };
  return (
    <BarChart
      responsive
      data={days}
      margin={{ ...MARGIN, top: 24 }}
      barCategoryGap="14%"
      onClick={open}
      aria-label="Share of input tokens by day"
      style={FILL}
    >
      <CartesianGrid {...GRID} />
      <XAxis {...DAY_AXIS} />
      <YAxis
        {...AXIS}
        width={48}
        {...valueAxis(days.map((day) => (day.listing_share ?? 0) + (day.body_share ?? 0)))}
        tickFormatter={formatShareTick}
      />
      <Tooltip
        isAnimationActive={false}
        cursor={BAR_CURSOR}
        content={({ label }) => {
          const day = days.find((each) => each.day === label);
          return (
            day && (
              <TooltipCard title={dayName(day)}>
                <Key swatch="soft">Bodies</Key>
                <Estimate unit="share" value={day.body_share} />
                <Key swatch="solid">Listing</Key>
                <Estimate unit="share" value={day.listing_share} />
              </TooltipCard>
            )
          );
        }}
      />
      <Bar {...stack} dataKey="listing_share" fill="var(--accent)" />
      <Bar {...stack} dataKey="body_share" fill="var(--accent-soft)" radius={[3, 3, 0, 0]} />
    </BarChart>
  );
}
