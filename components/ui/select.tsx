import { ChevronDown } from "lucide-react";
import { useId } from "react";

interface SelectProps<Value> {
  label: string;
  /** The name of choosing nothing, where that is a choice. */
  none?: string;
  value: Value | null;
  options: { value: Value; label: string }[];
  onChange(value: Value | null): void;
}

/** A label and its control, as two cells of the parent's grid. */
export function Select<Value extends string>({ label, none, value, options, onChange }: SelectProps<Value>) {
  const id = useId();
  return (
    <>
      <label htmlFor={id} className="text-muted">
        {label}
      </label>
      <span className="relative">
        <select
          id={id}
          value={value ?? ""}
          onChange={(event) => onChange((event.target.value as Value) || null)}
          className="field w-full appearance-none truncate pr-7"
        >
          {none && <option value="">{none}</option>}
          {options.map((option) => (
            <option key={option.value} value={option.value}>
              {option.label}
            </option>
          ))}
        </select>
        <ChevronDown
          aria-hidden
          className="pointer-events-none absolute top-2.25 right-2 size-3.5 text-muted"
        />
      </span>
    </>
  );
}
