import clsx from "clsx";
import type { ReactNode } from "react";
import { Definition } from "./definition";
import type { Term } from "./definitions";

/** Hairlines between the cells, however they wrap. */
export function Stats({ className, children }: { className: string; children: ReactNode }) {
  return (
    <div className="overflow-hidden rounded-t-xl border-b">
      <div className={clsx("-mr-px -mb-px grid grid-cols-2", className)}>{children}</div>
    </div>
  );
}

interface StatProps {
  label: string;
  term: Term;
  value: ReactNode;
  delta?: ReactNode;
  detail?: ReactNode;
  /** Makes the whole cell a button, which chooses what the chart shows. */
  choice?: { chosen: boolean; choose(): void };
}

export function Stat({ label, term, value, delta, detail, choice }: StatProps) {
  return (
    <fieldset
      aria-label={label}
      className={clsx(
        "relative min-w-0 border-r border-b px-4 py-3.5",
        choice && (choice.chosen ? "shadow-[inset_0_-2px_var(--accent)]" : "hover:bg-canvas"),
      )}
    >
      <div
        className={clsx(
          "flex items-center gap-1.5 font-medium",
          choice?.chosen ? "text-accent" : "text-muted",
        )}
      >
        {choice ? (
          <button
            type="button"
            aria-pressed={choice.chosen}
            onClick={choice.choose}
            className="outline-none after:absolute after:inset-1 after:rounded-lg after:outline-accent focus-visible:after:outline-2"
          >
            {label}
          </button>
        ) : (
          label
        )}
        <Definition term={term} />
      </div>
      <div className="mt-1 flex flex-wrap items-baseline gap-x-2">
        <span className="font-semibold text-xl tracking-tight">{value}</span>{" "}
        <span className="pointer-events-none">{delta}</span>
      </div>{" "}
      <div className="mt-0.5 text-muted text-xs">{detail}</div>
    </fieldset>
  );
}
