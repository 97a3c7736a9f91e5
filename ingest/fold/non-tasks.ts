import { groupBy } from "@/core/collections";
import type { EventType } from "@/core/events";
import { SOURCE_RANK, sourceRank } from "@/core/sources";
import { type FoldEvent, isFromOtlp, isFromSessionFile, startsTask } from "./fold-event";
import type { SessionSummary } from "./session-summary";

/** From the first to the last event of an id that is no task. Only all of them together show that. */
export interface Span {
  from: number;
  to: number;
}

/** The session's summary has read these. */
const ABOUT_THE_SESSION = new Set<EventType>(["session.helper", "skill.located"]);
const ONLY_DESCRIBE = new Set<EventType>(["skills.listed", "model.called", "skill.timed"]);

const isTentative = ({ fields }: FoldEvent) => "tentative" in fields && fields.tentative === true;

/** A typed command may be a built-in or a rating. It is a task once the model has worked on it. */
export function makesTask(events: readonly FoldEvent[]): boolean {
  const reachedModel = events.some(({ type }) => type === "model.called");
  return events.some((event) => !ONLY_DESCRIBE.has(event.type) && (reachedModel || !isTentative(event)));
}

/** A session file proves a real conversation, and a second task disproves a guess. */
export function isHelperSession({ helper, sources }: SessionSummary, isSoleTask: () => boolean): boolean {
  if (!helper || sources.some((source) => sourceRank(source) !== SOURCE_RANK.otlp)) return false;
  return helper === "certain" || isSoleTask();
}

/**
 * Takes out the events of task ids that are no tasks, so that nothing joins them by time.
 * `strays` are those that belong to whichever task was the latest at their moment.
 */
export function setAsideNonTasks(all: readonly FoldEvent[]) {
  const events = all.filter(({ type, named }) => !ABOUT_THE_SESSION.has(type) && (named || !isMark(type)));
  const placed = events.filter(({ type }) => type !== "skills.listed");
  const madeUpKeys = new Set(placed.filter((event) => !event.named).map((event) => event.taskKey));
  const aside = new Set<FoldEvent>();
  const strays: FoldEvent[] = [];
  const spans: Span[] = [];

  for (const [key, own] of groupBy(placed, (event) => event.taskKey)) {
    const marks = own.filter(({ type }) => isMark(type));
    const work = own.filter(({ type }) => !isMark(type));
    const continues = marks.length > 0 && !work.some((event) => startsTask(event) && !isFromOtlp(event));
    const isTask = madeUpKeys.has(key) || (!continues && makesTask(work));
    for (const event of isTask ? marks : own) aside.add(event);
    if (isTask) continue;

    spans.push({ from: own[0]?.time ?? 0, to: own.at(-1)?.time ?? 0 });
    // A session file has filed this work under the right task, which need not be the latest.
    const isFiled = marks.some(isFromSessionFile);
    for (const event of continues ? work : []) {
      if (!event.type.startsWith("task.") && !(isFiled && isFromOtlp(event))) strays.push(event);
    }
  }
  return { events: events.filter((event) => !aside.has(event)), strays, spans };
}

const isMark = (type: EventType) => type === "task.continued";
