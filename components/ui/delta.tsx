import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import { type ChangeUnit, changeBetween } from "./change";

export interface DeltaProps {
  now: number | null;
  before: number | null | undefined;
  unit: ChangeUnit;
  /** Left out where neither direction is good or bad. */
  good?: "up" | "down";
}

/** The change from the previous period. Nothing, where either side is unknown. */
export function Delta({ now, before, unit, good }: DeltaProps) {
  if (now === null || before === null || before === undefined) return null;
  const { direction, text } = changeBetween(before, now, unit);
  const verdict = good && direction !== "flat" ? (direction === good ? "better" : "worse") : undefined;
  const Arrow = direction === "up" ? ArrowUp : ArrowDown;
  return (
    <span
      className={clsx(
        "relative inline-flex items-center gap-0.5 whitespace-nowrap font-medium text-xs tabular-nums tracking-normal",
        verdict ? { better: "text-good", worse: "text-bad" }[verdict] : "text-muted",
      )}
    >
      {direction !== "flat" && text !== "new" && (
        <Arrow role="img" aria-label={direction} className="size-3" />
      )}
      {text}
      {verdict && <span className="sr-only">, {verdict}</span>}
    </span>
  );
}
