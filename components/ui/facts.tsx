import type { ReactNode } from "react";
import { Definition } from "./definition";
import type { Term } from "./definitions";

export function Facts({ children }: { children: ReactNode }) {
  return <dl className="grid gap-2.5 px-4 pb-4">{children}</dl>;
}

export function Fact({ label, term, children }: { label: string; term?: Term; children: ReactNode }) {
  return (
    <div className="flex min-w-0 items-baseline justify-between gap-4">
      <dt className="flex shrink-0 items-center gap-1.5 text-muted">
        {label}
        {term && <Definition term={term} />}
      </dt>
      <dd className="wrap-anywhere min-w-0 text-right tabular-nums">{children}</dd>
    </div>
  );
}
