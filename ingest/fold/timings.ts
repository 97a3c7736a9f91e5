import { amend, type FoldEvent, ofType } from "./fold-event";
import { bareName, isLoadRecord, keyOf, type LoadRecord } from "./load-records";
import { viewOf } from "./model-calls";
import { pairUp } from "./pair-up";

type Timing = FoldEvent<"skill.timed">;

/** How far a load's own record can lie outside the time that it took. */
const SLACK_MS = 5_000;

/** Gives each timing's latency to the load that the same channel reported beside it. */
export function applyTimings(events: FoldEvent[]): FoldEvent[] {
  // A typed load is no tool call, and so is never timed.
  const loads = events.filter(isLoadRecord).filter(({ fields }) => fields.trigger !== "user");
  const byName = (event: FoldEvent) => keyOf(viewOf(event), bareName(event));
  const fits = (load: LoadRecord, { time, fields }: Timing) =>
    Math.abs(load.time - time) <= fields.latency_ms + SLACK_MS;
  const timings: Map<FoldEvent, Timing> = pairUp<LoadRecord, Timing>(loads, ofType(events, "skill.timed"), [
    { left: byName, right: byName, fits },
    {
      left: viewOf,
      right: viewOf,
      fits: (load, timing) => fits(load, timing) && !(byName(load) && byName(timing)),
    },
  ]);
  return events.flatMap((event) => {
    if (event.type === "skill.timed") return [];
    const timing = timings.get(event);
    return timing && isLoadRecord(event) ? amend(event, { latency_ms: timing.fields.latency_ms }) : event;
  });
}
