import { compareText, getOrCreate, groupBy } from "@/core/collections";
import { compareSources } from "@/core/sources";
import { bestSource, compareEvents, endsTask, type FoldEvent, startsTask } from "./fold-event";
import type { SessionSummary } from "./session-summary";

/** The events of one task. */
export interface TaskEvents {
  key: string;
  /** The time of its first event: it is the session's "task of that moment" from then on. */
  anchor: number;
  events: FoldEvent[];
  /** Listings that came while no task was running, just before this one. */
  listedBefore: FoldEvent<"skills.listed">[];
}

/** Two channels that share no task id report one task's start at most this far apart. */
const SAME_START_MS = 5_000;

/** How far back in time a new event can change which starts are matched. */
export const reachOfMatching = ({ unnamedStarts, sources }: SessionSummary): number =>
  unnamedStarts && sources.length > 1 ? 3 * SAME_START_MS * sources.length : 0;

const newTask = (first: FoldEvent): TaskEvents => ({
  key: first.taskKey,
  anchor: first.time,
  events: [],
  listedBefore: [],
});

// Length first, so that t2 comes before t10.
const compareTasks = (a: TaskEvents, b: TaskEvents) =>
  a.anchor - b.anchor || a.key.length - b.key.length || compareText(a.key, b.key);

/** Sorts a session's events, which are in order, into its tasks, in order. */
export function assignEvents(events: readonly FoldEvent[]) {
  const isListing = (event: FoldEvent) => event.type === "skills.listed";
  const unnamed = events.filter((event) => !event.named && !isListing(event));
  const madeUpKeys = new Set(unnamed.map((event) => event.taskKey));
  const named = events.filter((event) => event.named && !isListing(event));

  const started = namedTasks(named.filter((event) => !madeUpKeys.has(event.taskKey)));
  addUnnamedStarts(started, unnamed.filter(startsTask));
  const tasks = joinByTime(
    started.sort(compareTasks),
    unnamed.filter((event) => !startsTask(event)),
  );

  // An id that Skillwatch made up for a task can be sent back, as with a rating.
  const byKey = new Map(tasks.flatMap((task) => task.events.map((event) => [event.taskKey, task])));
  for (const event of named) if (madeUpKeys.has(event.taskKey)) byKey.get(event.taskKey)?.events.push(event);

  const idle = placeListings(
    tasks,
    byKey,
    events.filter((event) => event.type === "skills.listed"),
  );
  for (const task of tasks) task.events.sort(compareEvents);
  return { tasks, idle, madeUpKeys };
}

function namedTasks(events: FoldEvent[]): TaskEvents[] {
  return [...groupBy(events, (event) => event.taskKey).values()].map((own) => {
    const first = own.find((event) => event.type !== "feedback") ?? (own[0] as FoldEvent);
    return { ...newTask(first), events: own };
  });
}

/** Each start begins a task, unless another channel has that task already. */
function addUnnamedStarts(tasks: TaskEvents[], starts: FoldEvent[]): void {
  const bySource = [...groupBy(starts, bestSource)].sort(([a], [b]) => compareSources(a, b));
  for (const [source, own] of bySource) {
    const others = tasks.filter((task) => !task.events.some((event) => event.sources.includes(source)));
    const anchors = others.sort(compareTasks).map((task) => task.anchor);
    const times = own.map((start) => start.time);
    for (const [index, start] of own.entries()) {
      const nearest = indexOfNearest(anchors, start.time);
      const anchor = anchors[nearest] ?? Number.POSITIVE_INFINITY;
      const same = Math.abs(anchor - start.time) <= SAME_START_MS && indexOfNearest(times, anchor) === index;
      const task = (same && others[nearest]) || newTask(start);
      if (!same) tasks.push(task);
      task.events.push(start);
      task.anchor = Math.min(task.anchor, start.time);
    }
  }
}

/** How many of the sorted times are at or before `time`. */
function countUpTo(times: readonly number[], time: number): number {
  let [low, high] = [0, times.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((times[middle] as number) <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

function indexOfNearest(times: readonly number[], time: number): number {
  const after = countUpTo(times, time);
  const distance = (index: number) => Math.abs((times[index] ?? Number.POSITIVE_INFINITY) - time);
  return distance(after - 1) <= distance(after) ? after - 1 : after;
}

/** Gives each event that names no task to the task of its moment. */
function joinByTime(tasks: TaskEvents[], events: FoldEvent[]): TaskEvents[] {
  const anchors = tasks.map((task) => task.anchor);
  const early: FoldEvent[] = [];
  for (const event of events) {
    const index = countUpTo(anchors, event.time) - 1;
    const previous = tasks[index - 1];
    // With times in whole seconds, one task's end often ties with the next one's start.
    const endsPrevious =
      endsTask(event) &&
      event.time === anchors[index] &&
      previous &&
      previous.anchor < event.time &&
      !previous.events.some(endsTask);
    ((endsPrevious ? previous : tasks[index])?.events ?? early).push(event);
  }

  const unannounced = splitAtEnds(early);
  const last = unannounced.at(-1);
  if (last && tasks[0] && !last.events.some(endsTask)) {
    tasks[0].events = [...last.events, ...tasks[0].events];
    unannounced.pop();
  }
  return [...unannounced, ...tasks];
}

/** Where nothing announces tasks, work after a task's end begins the next. */
function splitAtEnds(events: FoldEvent[]): TaskEvents[] {
  const tasks: TaskEvents[] = [];
  const endedBy = new Set<string>();
  for (const event of events) {
    const isWork = event.type.startsWith("skill.");
    const isSecondEnd = endsTask(event) && endedBy.has(bestSource(event));
    if (tasks.length === 0 || isSecondEnd || (isWork && endedBy.size > 0)) {
      tasks.push(newTask(event));
      endedBy.clear();
    }
    tasks.at(-1)?.events.push(event);
    if (endsTask(event)) endedBy.add(bestSource(event));
  }
  return tasks;
}

/** A listing holds for the task it names or that is running, or else from the next. Returns those with no next. */
function placeListings(
  tasks: TaskEvents[],
  byKey: Map<string, TaskEvents>,
  listings: FoldEvent<"skills.listed">[],
) {
  const anchors = tasks.map((task) => task.anchor);
  const ends = new Map<TaskEvents, number>();
  const endOf = (task: TaskEvents) =>
    getOrCreate(
      ends,
      task,
      () => task.events.filter(endsTask).sort(compareEvents).at(-1)?.time ?? Number.POSITIVE_INFINITY,
    );
  const idle: typeof listings = [];

  for (const listing of listings) {
    const begun = countUpTo(anchors, listing.time);
    const latest = tasks[begun - 1];
    const running =
      latest && (listing.time < endOf(latest) || listing.time === latest.anchor) ? latest : undefined;
    const holder = listing.named ? byKey.get(listing.taskKey) : running;
    (holder?.events ?? tasks[begun]?.listedBefore ?? idle).push(listing);
  }
  return idle;
}
