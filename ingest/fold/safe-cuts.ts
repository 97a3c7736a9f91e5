import type { FoldEvent, TaskEvents } from "./fold-event";
import type { Span } from "./non-tasks";

/**
 * For each task, the time from which the session can be folded again by itself, if there is one:
 * all events of that task and later ones lie at or after it, and whatever else lies there can be
 * told by its task id to belong to an earlier, stored task. No cut goes through an `unbroken` span.
 */
export function safeCuts(
  tasks: readonly TaskEvents[],
  madeUpKeys: ReadonlySet<string>,
  isUnstored: (task: TaskEvents) => boolean,
  unbroken: readonly Span[],
): (number | undefined)[] {
  const earliest: number[] = [];
  let from = Number.POSITIVE_INFINITY;
  for (let index = tasks.length - 1; index >= 0; index--) {
    const { events, listedBefore } = tasks[index] as TaskEvents;
    from = Math.min(from, events[0]?.time ?? from, listedBefore[0]?.time ?? from);
    earliest[index] = from;
  }

  // Spans and cuts are both in order.
  let [passed, reach] = [0, Number.NEGATIVE_INFINITY];
  const breaksSpan = (cut: number) => {
    for (let span = unbroken[passed]; span && span.from < cut; span = unbroken[++passed]) {
      reach = Math.max(reach, span.to);
    }
    return reach >= cut;
  };

  let latest = Number.NEGATIVE_INFINITY;
  return tasks.map((task, index) => {
    const cut = earliest[index] as number;
    const isSafe = latest < cut && !breaksSpan(cut);
    const isFoundById = !isUnstored(task) && !madeUpKeys.has(task.key);
    const isPlacedByTime = (event: FoldEvent) => !isFoundById || event.taskKey !== task.key;
    latest = Math.max(latest, task.anchor, task.events.findLast(isPlacedByTime)?.time ?? latest);
    return isSafe ? cut : undefined;
  });
}
