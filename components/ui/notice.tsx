import clsx from "clsx";
import { Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

interface NoticeProps {
  tone?: "neutral" | "warn";
  action?: ReactNode;
  children: ReactNode;
}

/** What a reader must know before trusting what follows. */
export function Notice({ tone = "neutral", action, children }: NoticeProps) {
  const Icon = tone === "warn" ? TriangleAlert : Info;
  return (
    <div className="card flex flex-wrap items-start gap-x-2.5 py-1.5 pr-2 pl-4">
      <Icon
        aria-hidden
        className={clsx("mt-1.5 size-4 shrink-0", tone === "warn" ? "text-warn" : "text-muted")}
      />
      <p className="wrap-anywhere min-w-0 flex-1 basis-60 py-1 text-muted [&_strong]:font-medium [&_strong]:text-ink">
        {children}
      </p>
      {action && <div className="ml-auto flex">{action}</div>}
    </div>
  );
}
