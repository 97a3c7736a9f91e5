import clsx from "clsx";
import type { Outcomes } from "@/core/api/common";

interface IntervalBarProps {
  outcomes: Outcomes;
  max: number;
  /** A rate to mark with a dashed line. */
  reference?: number | null;
  alarming?: boolean;
}

/** A rate as a dot within its interval. Only a picture of the figures beside it. */
export function IntervalBar({ outcomes: { rate, interval }, max, reference, alarming }: IntervalBarProps) {
  const at = (share: number) => `${(share / max) * 100}%`;
  return (
    <div aria-hidden className={clsx("relative flex h-9 items-center", alarming ? "text-bad" : "text-muted")}>
      <div className="h-px w-full bg-line" />
      {typeof reference === "number" && (
        <div
          className="absolute inset-y-1 border-muted border-l border-dashed"
          style={{ left: at(reference) }}
        />
      )}
      {interval && (
        <div
          className="absolute h-1.5 rounded-full bg-current/30"
          style={{ left: at(interval[0]), width: at(interval[1] - interval[0]) }}
        />
      )}
      {rate !== null && (
        <div className="absolute -ml-1 size-2 rounded-full bg-current" style={{ left: at(rate) }} />
      )}
    </div>
  );
}
