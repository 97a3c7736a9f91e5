import clsx from "clsx";
import { ThumbsDown, ThumbsUp } from "lucide-react";
import { useEffect, useEffectEvent } from "react";
import { Button } from "../ui/button";
import { Kbd } from "../ui/kbd";
import { Instant } from "../ui/time";
import type { Triage } from "./use-triage";

const LOOK_AHEAD = 5;
const KEYS = { Move: ["J", "K"], Edit: ["E"], Undo: ["U"] };

/** Scrolls the list only: scrollIntoView would also move the page. */
function reveal(row: HTMLLIElement | null) {
  const list = row?.parentElement;
  if (!row || !list) return;
  const lowest = row.offsetTop + row.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), row.offsetTop);
}

export function QueueList({ triage, loadMore }: { triage: Triage; loadMore: (() => void) | undefined }) {
  const nearEnd = triage.position >= triage.items.length - LOOK_AHEAD;
  const askForMore = useEffectEvent(() => loadMore?.());
  useEffect(() => {
    if (nearEnd) askForMore();
  }, [nearEnd]);

  return (
    <div className="card overflow-hidden">
      <ul
        aria-label="Queue"
        className="relative max-h-52 divide-y overflow-y-auto md:max-h-[max(20rem,100vh-13.5rem)]"
      >
        {triage.items.map((item) => {
          const current = item === triage.selected;
          const Icon = item.rating === "good" ? ThumbsUp : ThumbsDown;
          return (
            <li key={item.id} ref={current ? reveal : undefined}>
              <button
                type="button"
                aria-current={current}
                onClick={() => triage.select(item.id)}
                className={clsx(
                  "flex w-full gap-3 px-4 py-2.5 text-left -outline-offset-2",
                  current ? "bg-accent-wash shadow-[inset_2px_0_var(--accent)]" : "hover:bg-canvas",
                )}
              >
                <Icon
                  role="img"
                  aria-label={`Rated ${item.rating}`}
                  className={clsx(
                    "mt-0.75 size-3.5 shrink-0",
                    item.rating === "good" ? "text-good" : "text-bad",
                  )}
                />
                <span className="min-w-0 flex-1">
                  <span className={clsx("block truncate", item.comment ? "font-medium" : "text-muted")}>
                    {item.comment || "No comment"}
                  </span>
                  <span className="flex justify-between gap-3 text-muted text-xs">
                    <span className="truncate">{item.prompt?.slice(0, 200) || "Prompt not recorded"}</span>
                    <Instant value={item.time} />
                  </span>
                </span>
              </button>
            </li>
          );
        })}
        {loadMore && (
          <li className="p-2 text-center">
            <Button variant="quiet" onClick={loadMore}>
              Show more
            </Button>
          </li>
        )}
      </ul>
      <p className="flex gap-4 border-t px-4 py-2.5 text-muted text-xs max-md:hidden">
        {Object.entries(KEYS).map(([action, keys]) => (
          <span key={action} className="flex items-center gap-1">
            {keys.map((key) => (
              <Kbd key={key}>{key}</Kbd>
            ))}
            <span className="ml-0.5">{action}</span>
          </span>
        ))}
      </p>
    </div>
  );
}
