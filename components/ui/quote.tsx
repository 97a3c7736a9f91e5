import clsx from "clsx";
import { useState } from "react";

const SHORT = 600;
const FEW_LINES = 10;

/** Text that a person or a model wrote. A long one starts folded. */
export function Quote({ text, mono }: { text: string; mono?: boolean }) {
  const [unfolded, setUnfolded] = useState(false);
  const start = [...text.split("\n", FEW_LINES).join("\n")].slice(0, SHORT).join("");
  const long = start.length < text.trimEnd().length;
  return (
    <div className="rounded-lg border bg-canvas px-3 py-2">
      <p className={clsx("user-text", mono && "font-mono text-xs leading-5")}>
        {long && !unfolded ? `${start}…` : text}
      </p>
      {long && (
        <button
          type="button"
          onClick={() => setUnfolded(!unfolded)}
          className="mt-1 font-medium text-accent text-xs"
        >
          {unfolded ? "Show less" : "Show all"}
        </button>
      )}
    </div>
  );
}
