import clsx from "clsx";
import { Search } from "lucide-react";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { GLOBAL_KEYS } from "../keys/global-keys";
import { KeyHint } from "../keys/key-hint";
import { useKey } from "../keys/use-key";
import { TYPING_PAUSE_MS } from "./use-paused";

/** The most that the API takes. */
export const LONGEST_SEARCH = 500;

interface SearchBoxProps {
  label: string;
  value: string;
  wide?: boolean;
  onChange(value: string): void;
}

/** Reports its text once the typing pauses. */
export function SearchBox({ label, value, wide, onChange }: SearchBoxProps) {
  const [typed, setTyped] = useState<string | null>(null);
  const input = useRef<HTMLInputElement>(null);
  useKey(GLOBAL_KEYS.search, () => input.current?.select(), { useKey: true });

  const report = useEffectEvent((text: string) => {
    onChange(text);
    setTyped(null);
  });
  useEffect(() => {
    if (typed === null) return;
    const timer = setTimeout(() => report(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  const text = typed ?? value;
  return (
    <div
      className={clsx(
        "relative flex min-w-0 flex-1 items-center text-muted",
        wide ? "basis-64" : "basis-40 sm:max-w-72",
      )}
    >
      <Search aria-hidden className="absolute left-2.5 size-3.5" />
      <input
        ref={input}
        type="search"
        aria-label={label}
        placeholder={label}
        value={text}
        maxLength={LONGEST_SEARCH}
        onChange={(event) => setTyped(event.target.value)}
        className="field w-full pl-8 text-ink"
      />
      {!text && (
        <span aria-hidden className="absolute right-2 flex">
          <KeyHint of={GLOBAL_KEYS.search} />
        </span>
      )}
    </div>
  );
}
