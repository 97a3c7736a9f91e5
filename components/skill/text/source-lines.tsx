import clsx from "clsx";
import { type MouseEvent, useEffect, useRef } from "react";
import { SourceText } from "../../ui/source-text";

interface SourceLinesProps {
  text: string;
  chosen: number | null;
  hrefOf(line: number): string;
  onChoose(line: number): void;
}

export function SourceLines({ text, chosen, hrefOf, onChoose }: SourceLinesProps) {
  const marked = useRef<HTMLLIElement>(null);
  // Only on arrival: a line that was clicked is in view already.
  useEffect(() => void marked.current?.scrollIntoView({ block: "center" }), []);

  function choose(event: MouseEvent, line: number) {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    onChoose(line);
  }

  const lines = text
    .replace(/\n$/, "")
    .split("\n")
    .map((line, index) => ({ line, number: index + 1 }));
  return (
    <ol aria-label="Source" className="py-2 font-mono text-xs leading-6">
      {lines.map(({ line, number }) => (
        <li
          key={number}
          ref={number === chosen ? marked : undefined}
          aria-current={number === chosen ? "location" : undefined}
          className={clsx("flex", number === chosen && "bg-warn-wash shadow-[inset_2px_0_var(--warn)]")}
        >
          <a
            href={hrefOf(number)}
            aria-label={`Line ${number}`}
            onClick={(event) => choose(event, number)}
            className="w-12 shrink-0 select-none pr-4 text-right text-muted -outline-offset-2 hover:text-accent sm:w-14"
          >
            {number}
          </a>
          <span className="user-text min-w-0 pr-4">
            <SourceText text={line} />
          </span>
        </li>
      ))}
    </ol>
  );
}
