import { ChartLine, Table2 } from "lucide-react";
import { type ReactNode, Suspense, useDeferredValue, useState } from "react";
import { Button } from "../ui/button";
import { CsvLink } from "../ui/link";

interface ChartViewProps {
  name: string;
  csv: string;
  height: number;
  legend: ReactNode;
  /** Import it lazily: the chart library is a third of a page's scripts. */
  chart: ReactNode;
  table: ReactNode;
}

/** A chart, or the same figures as a table. */
export function ChartView({ name, csv, height, legend, chart, table }: ChartViewProps) {
  const [asTable, setAsTable] = useState(false);
  // Drawing is slow, so the figures around a chart are painted first.
  const drawn = useDeferredValue(chart);
  return (
    <div className="flex flex-1 flex-col">
      <div className="relative flex-1" style={{ minHeight: height }}>
        {asTable ? (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard
          <div tabIndex={0} className="absolute inset-0 overflow-y-auto border-b -outline-offset-2">
            {table}
          </div>
        ) : (
          <div className="absolute inset-0">
            <Suspense
              fallback={<div aria-busy className="h-full rounded-lg bg-wash motion-safe:animate-pulse" />}
            >
              {drawn}
            </Suspense>
          </div>
        )}
      </div>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-1 py-2 pr-2 pl-4">
        {!asTable && legend}
        <div className="ml-auto flex">
          <Button
            variant="quiet"
            icon={asTable ? ChartLine : Table2}
            aria-label={`Show ${name} as a ${asTable ? "chart" : "table"}`}
            onClick={() => setAsTable(!asTable)}
          >
            {asTable ? "Chart" : "Table"}
          </Button>
          <CsvLink href={csv} of={name} />
        </div>
      </div>
    </div>
  );
}
