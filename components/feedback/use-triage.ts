import { useRef, useState } from "react";
import { toast } from "sonner";
import type { FeedbackItem, FeedbackStatus } from "@/core/api/feedback";
import { useWrite } from "../data/use-write";
import { type CaseDraft, deleteCase, promote, setStatus } from "./decisions";

type Revert = () => Promise<unknown>;

interface Decision {
  item: FeedbackItem;
  /** Set once the server has taken the decision. */
  revert?: Revert;
}

const TOAST = "triage";

/** The reviewer's place in the queue and their decisions, which show at once and can be undone in turn. */
export function useTriage(listed: FeedbackItem[], shown: FeedbackStatus) {
  const write = useWrite();
  const [selectedId, select] = useState<string>();
  const [sending, setSending] = useState<FeedbackItem[]>([]);
  const history = useRef<Decision[]>([]);
  const drafts = useRef(new Map<string, CaseDraft>());

  const latest = new Map([...listed, ...sending].map((item) => [item.id, item]));
  const items = [...latest.values()]
    .filter(({ status }) => status === shown)
    .sort((a, b) => Date.parse(b.time) - Date.parse(a.time));
  const position = Math.max(
    0,
    items.findIndex(({ id }) => id === selectedId),
  );
  const selected = items[position];
  // Pinned by id, so that feedback arriving at the top never swaps the item under the reviewer's keys.
  if (selected && selected.id !== selectedId) select(selected.id);

  async function send(item: FeedbackItem, status: FeedbackStatus, request: () => Promise<unknown>) {
    const change = { ...item, status };
    setSending((changes) => [...changes, change]);
    const worked = await write(request);
    setSending((changes) => changes.filter((each) => each !== change));
    if (!worked) select(item.id);
  }

  function undo() {
    const decision = history.current.pop();
    if (!decision) return;
    select(decision.item.id);
    send(decision.item, decision.item.status, async () => {
      await decision.revert?.();
      toast("Undone", { id: TOAST, action: undefined });
    });
  }

  function decide(item: FeedbackItem, status: FeedbackStatus, done: string, act: () => Promise<Revert>) {
    const decision: Decision = { item };
    history.current.push(decision);
    select((items[position + 1] ?? items[position - 1])?.id);
    send(item, status, async () => {
      try {
        decision.revert = await act();
      } catch (error) {
        history.current = history.current.filter((each) => each !== decision);
        throw error;
      }
      toast(done, { id: TOAST, action: { label: "Undo", onClick: undo } });
    });
  }

  return {
    items,
    selected,
    position,
    select,
    undo,
    drafts: drafts.current,
    move: (by: number) => select((items[position + by] ?? selected)?.id),
    promote: (item: FeedbackItem, draft: CaseDraft) =>
      decide(item, "promoted", "Added to the eval set", async () => {
        const { id } = await promote(item.id, draft);
        return async () => {
          await deleteCase(id);
          if (item.status === "dismissed") await setStatus(item.id, "dismissed");
        };
      }),
    toggleDismissed(item: FeedbackItem) {
      const [from, to] =
        item.status === "open" ? (["open", "dismissed"] as const) : (["dismissed", "open"] as const);
      decide(item, to, to === "open" ? "Reopened" : "Dismissed", async () => {
        await setStatus(item.id, to);
        return () => setStatus(item.id, from);
      });
    },
  };
}

export type Triage = ReturnType<typeof useTriage>;
