import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { formatCount } from "./format-numbers";

interface SegmentedProps<Value> {
  label: string;
  value: Value | null;
  /** An option with an icon shows only that. */
  options: { value: Value; label: ReactNode; count?: number; icon?: LucideIcon }[];
  onChange(value: Value): void;
}

export function Segmented<Value extends string>({ label, value, options, onChange }: SegmentedProps<Value>) {
  return (
    <fieldset aria-label={label} className="flex w-fit min-w-0 max-w-full flex-wrap rounded-md bg-wash p-0.5">
      {options.map(({ icon: Icon, ...option }) => (
        <button
          key={option.value}
          type="button"
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
          className={clsx(
            "relative flex h-7 shrink-0 items-center gap-1.5 rounded-[5px] border font-medium -outline-offset-1",
            Icon ? "px-1.5" : "px-2 sm:px-2.5",
            option.value === value ? "bg-chosen shadow-xs" : "border-transparent text-muted hover:text-ink",
          )}
        >
          {Icon && <Icon aria-hidden className="size-3.5" />}
          <span className={Icon && "sr-only"}>{option.label}</span>
          {option.count !== undefined && (
            <span className="font-normal text-muted text-xs tabular-nums"> {formatCount(option.count)}</span>
          )}
        </button>
      ))}
    </fieldset>
  );
}
