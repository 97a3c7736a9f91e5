import clsx from "clsx";
import type { ReactNode } from "react";
import type { Report } from "../data/use-report";
import { ErrorState } from "./error-state";

export function Skeleton({ height }: { height: number }) {
  return (
    <div aria-busy className="p-4" style={{ height }}>
      <div className="h-full rounded-lg bg-wash motion-safe:animate-pulse" />
    </div>
  );
}

interface LoadedProps<Data> {
  report: Omit<Report<Data>, "csv">;
  /** Of the placeholder: about that of the content, so that the page does not jump. */
  height: number;
  children(data: Data): ReactNode;
}

export function Loaded<Data>({ report, height, children }: LoadedProps<Data>) {
  if (report.data === undefined) {
    return report.error ? (
      <ErrorState error={report.error} onRetry={report.retry} />
    ) : (
      <Skeleton height={height} />
    );
  }
  return (
    <div
      aria-busy={report.outdated}
      className={clsx(
        "flex min-w-0 flex-1 flex-col transition-opacity",
        report.outdated && "opacity-60 delay-200",
      )}
    >
      {children(report.data)}
    </div>
  );
}
