import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import { formatCount } from "./format-numbers";

interface SegmentedProps<Value> {
  label: string;
  value: Value | null;
  /** An option with an icon shows only that. */
  options: { value: Value; label: string; count?: number; icon?: LucideIcon }[];
  onChange(value: Value): void;
}

export function Segmented<Value extends string>({ label, value, options, onChange }: SegmentedProps<Value>) {
  return (
    <fieldset
      aria-label={label}
      className="flex w-fit min-w-0 max-w-full overflow-x-auto rounded-md bg-wash p-0.5"
    >
      {options.map(({ icon: Icon, ...option }) => (
        <button
          key={option.value}
          type="button"
          aria-pressed={option.value === value}
          aria-label={Icon && option.label}
          title={Icon && option.label}
          onClick={() => onChange(option.value)}
          className={clsx(
            "flex h-7 shrink-0 items-center gap-1.5 rounded-[5px] border font-medium -outline-offset-1",
            Icon ? "px-1.5" : "px-2 sm:px-2.5",
            option.value === value ? "bg-surface shadow-xs" : "border-transparent text-muted hover:text-ink",
          )}
        >
          {Icon ? <Icon aria-hidden className="size-3.5" /> : option.label}
          {option.count !== undefined && (
            <span className="font-normal text-muted text-xs tabular-nums"> {formatCount(option.count)}</span>
          )}
        </button>
      ))}
    </fieldset>
  );
}
