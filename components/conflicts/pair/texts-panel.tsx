import type { PairDetail } from "@/core/api/pairs";
import { InlineCommand } from "../../ui/inline-command";
import { Panel } from "../../ui/panel";
import { ContradictingLines } from "../contradicting-lines";

export function TextsPanel({ pair: { contradictions, unscanned } }: { pair: PairDetail }) {
  return (
    <Panel title="Contradicting lines">
      <div className="grid grid-cols-1 gap-2 px-4 pb-4">
        {contradictions.map((row) => (
          <ContradictingLines key={`${row.first.line} ${row.second.line}`} row={row} />
        ))}
        {unscanned.length > 0 ? (
          <p className="wrap-anywhere text-muted">
            Unknown: the catalog has no text of {unscanned.join(" or ")}. Send it with{" "}
            <InlineCommand>scan DIR</InlineCommand>.
          </p>
        ) : (
          contradictions.length === 0 && (
            <p className="text-muted">
              None found. The check compares plain orders, and can miss a subtler clash.
            </p>
          )
        )}
      </div>
    </Panel>
  );
}
