import clsx from "clsx";
import { formatCount } from "./format-numbers";
import { centre, Link } from "./link";

interface TabsProps {
  label: string;
  tabs: { label: string; href: string; current: boolean; count?: number | null }[];
}

/** The parts of one page. Each has its own address. */
export function Tabs({ label, tabs }: TabsProps) {
  return (
    <nav
      aria-label={label}
      className="relative flex gap-4 overflow-x-auto shadow-[inset_0_-1px_var(--line)] [scrollbar-width:none] sm:gap-6"
    >
      {tabs.map(({ label, href, current, count }) => (
        <Link
          key={label}
          ref={current ? centre : undefined}
          href={href}
          scroll={false}
          aria-current={current ? "page" : undefined}
          className={clsx(
            "flex h-9 shrink-0 items-center gap-1.5 font-medium -outline-offset-2",
            current ? "shadow-[inset_0_-2px_var(--accent)]" : "text-muted hover:text-ink",
          )}
        >
          {label}
          {!!count && (
            <span className="font-normal text-muted text-xs tabular-nums"> {formatCount(count)}</span>
          )}
        </Link>
      ))}
    </nav>
  );
}
