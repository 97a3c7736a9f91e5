import clsx from "clsx";
import { Check } from "lucide-react";
import { REASON_LABELS } from "@/core/api/prune";
import { bareName } from "@/core/skill-names";
import { GLOBAL_KEYS } from "../keys/global-keys";
import { KeyHint } from "../keys/key-hint";
import { ProposalBadge } from "./proposal-badge";
import { CARD_ID } from "./review-card";
import { BATCH_KEYS } from "./review-keys";
import type { Batch, BatchItem } from "./use-batch";

function captionOf({ outcome, isGone, evidence, proposal }: BatchItem): string {
  if (outcome || isGone) return outcome || "Settled elsewhere";
  if (evidence.reason) return REASON_LABELS[evidence.reason];
  return proposal === "restore" ? "Asked for since" : "Quiet since it was retired";
}

export function BatchList({ batch }: { batch: Batch }) {
  const { items, decided, remaining } = batch;

  function choose(index: number) {
    // On a phone the card lies above the list.
    document.getElementById(CARD_ID)?.scrollIntoView({ block: "nearest" });
    batch.select(index);
  }

  return (
    <div className="card overflow-hidden">
      <div className="grid gap-2 border-b px-4 py-3">
        <p className="flex justify-between gap-3 tabular-nums">
          <span role="status" className="font-medium">
            {decided} of {items.length} decided
          </span>
          {remaining > 0 && (
            <span className="text-muted">{remaining.toLocaleString("en-US")} more after these</span>
          )}
        </p>
        <div aria-hidden className="h-1 overflow-hidden rounded-full bg-wash">
          <div
            className="h-full bg-accent transition-[width]"
            style={{ width: `${(decided / items.length) * 100}%` }}
          />
        </div>
      </div>
      <ol aria-label="Decisions" className="divide-y">
        {items.map((item, index) => {
          const isDone = Boolean(item.outcome || item.isGone);
          const name = bareName(item.skill);
          const plugin = item.skill.slice(0, -name.length - 1);
          return (
            <li key={item.skill}>
              <button
                type="button"
                aria-current={index === batch.position}
                onClick={() => choose(index)}
                className={clsx(
                  "flex w-full items-center gap-3 px-4 py-2 text-left -outline-offset-2",
                  index === batch.position
                    ? "bg-accent-wash shadow-[inset_2px_0_var(--accent)]"
                    : "hover:bg-canvas",
                )}
              >
                <span className="grid w-4 shrink-0 place-items-center text-muted text-xs tabular-nums">
                  {isDone ? <Check aria-hidden className="size-3.5 text-good" /> : index + 1}
                </span>{" "}
                <span className="min-w-0 flex-1">
                  <span
                    className={clsx("block truncate-start font-mono", isDone ? "text-muted" : "font-medium")}
                  >
                    <bdi>{name}</bdi>
                  </span>{" "}
                  <span className="block truncate text-muted text-xs">
                    {captionOf(item)}
                    {plugin && ` · ${plugin}`}
                  </span>
                </span>{" "}
                {!isDone && <ProposalBadge item={item} brief />}
              </button>
            </li>
          );
        })}
      </ol>
      <p className="flex items-center gap-1 border-t px-4 py-2.5 text-muted text-xs max-md:hidden">
        <KeyHint of={BATCH_KEYS.next} />
        <KeyHint of={BATCH_KEYS.previous} />
        <span className="mr-3 ml-0.5">Move</span>
        <KeyHint of={GLOBAL_KEYS.sheet} />
        <span className="ml-0.5">All keys</span>
      </p>
    </div>
  );
}
