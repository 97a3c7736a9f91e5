import { useEffect, useRef, useState } from "react";
import { toast } from "sonner";
import type { List } from "@/core/api/common";
import { BATCH_SIZE, type DecisionRequest, type ReviewItem } from "@/core/api/weekly-review";
import { useWrite } from "../data/use-write";
import { decisionInWords } from "./labels";
import { useSendDecision } from "./use-prune";

export type Choice = Pick<DecisionRequest, "action" | "note" | "until" | "assignee">;

export interface BatchItem extends ReviewItem {
  /** What this reviewer decided, in words. */
  outcome?: string;
  /** It left the list through no decision of theirs. */
  isGone?: boolean;
}

const TOAST = "review";
const SAVING = "Saving…";

const isPending = ({ outcome, isGone }: BatchItem) => !outcome && !isGone;

/** Ten items that stay in place while they are decided. Decisions show at once, and are undone in turn. */
export function useBatch({ items: listed, total }: List<ReviewItem>) {
  const { run } = useWrite();
  const send = useSendDecision();
  const [batch, setBatch] = useState(() => listed.slice(0, BATCH_SIZE));
  // An empty outcome stands for an undo that the list does not show yet.
  const [outcomes, setOutcomes] = useState<ReadonlyMap<string, string>>(new Map());
  const [position, select] = useState(0);
  const history = useRef<{ skill: string; revision?: number }[]>([]);
  const revisions = useRef(new Map<string, number>());

  const live = new Map(listed.map((item) => [item.skill, item]));
  const items = batch.map((item): BatchItem => {
    const outcome = outcomes.get(item.skill);
    if (outcome !== undefined) return { ...item, outcome };
    return live.get(item.skill) ?? { ...item, isGone: true };
  });
  const rest = listed.filter(({ skill }) => !batch.some((item) => item.skill === skill));
  if (batch.length === 0 && rest.length > 0) setBatch(rest.slice(0, BATCH_SIZE));

  const isSaving = items.some(({ outcome }) => outcome === SAVING);
  useEffect(() => {
    if (!isSaving) return;
    const warn = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [isSaving]);

  const show = (skill: string, outcome?: string) =>
    setOutcomes((before) => {
      const after = new Map(before);
      if (outcome === undefined) after.delete(skill);
      else after.set(skill, outcome);
      return after;
    });
  const positionOf = (skill: string) => batch.findIndex((item) => item.skill === skill);

  async function decide({ skill, proposal, revision }: ReviewItem, choice: Choice) {
    const done: (typeof history.current)[number] = { skill };
    history.current.push(done);
    show(skill, SAVING);
    const pending = items.flatMap((item, index) => (isPending(item) && item.skill !== skill ? index : []));
    select(pending.find((index) => index > position) ?? pending[0] ?? position);
    const worked = await run(async () => {
      const seen = Math.max(revision, revisions.current.get(skill) ?? 0);
      const { id, ...logged } = await send({ skill, proposal, revision: seen, ...choice });
      done.revision = id;
      if (history.current.includes(done)) show(skill, decisionInWords(logged));
    });
    if (worked) return;
    history.current = history.current.filter((each) => each !== done);
    show(skill);
    select(positionOf(skill));
  }

  /** The selected item's decision, or else the latest. */
  async function undo() {
    const done =
      history.current.find(({ skill }) => skill === batch[position]?.skill) ?? history.current.at(-1);
    if (!done) return;
    const { skill } = done;
    history.current = history.current.filter((each) => each !== done);
    show(skill, "");
    select(positionOf(skill));
    await run(async () => {
      if (done.revision === undefined) return;
      revisions.current.set(skill, (await send({ skill, action: "undo", revision: done.revision })).id);
      toast(`Undone: ${skill}`, { id: TOAST });
    });
    if (!history.current.some((each) => each.skill === skill)) show(skill);
  }

  function next() {
    history.current = [];
    setBatch(rest.slice(0, BATCH_SIZE));
    setOutcomes(new Map());
    select(0);
  }

  return {
    items,
    position,
    selected: items[position],
    decided: items.filter((item) => !isPending(item)).length,
    isSaving,
    remaining: rest.length + total - listed.length,
    select,
    move: (by: number) => select(Math.min(Math.max(position + by, 0), items.length - 1)),
    decide,
    undo,
    next,
  };
}

export type Batch = ReturnType<typeof useBatch>;
