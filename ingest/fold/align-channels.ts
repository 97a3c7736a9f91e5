import { groupBy } from "@/core/collections";
import { channelOf } from "@/core/sources";
import { MAIN_THREAD } from "@/core/task-facts";
import { amend, bestSource, type FoldEvent, isFromOtlp, isFromSessionFile, ofType } from "./fold-event";
import { intoFork } from "./forks";
import { bareName, keyOf } from "./load-records";
import { type Happening, matchChannels } from "./match-channels";
import { placeAmongCalls } from "./model-calls";
import { pairUp, type Rule } from "./pair-up";

type Load = FoldEvent<"skill.loaded">;
type Step = FoldEvent<"skill.loaded" | "skill.used" | "skill.failed">;

/** Records that differ in name or thread are one step only if they are this close in time. */
const SAME_MOMENT_MS = 2_000;

const both = (key: (event: FoldEvent) => string | undefined): Rule<FoldEvent, FoldEvent> => ({
  left: key,
  right: key,
});

const triggerOf = ({ fields }: FoldEvent) => ("trigger" in fields && fields.trigger) || "model";
const pathOf = ({ fields }: FoldEvent) => ("path" in fields && fields.path) || "";
const manner = (event: FoldEvent) => keyOf(event.thread, triggerOf(event), pathOf(event));
const wasCalled = (load: FoldEvent) => triggerOf(load) === "model" || triggerOf(load) === "user";

const opensFork = (event: FoldEvent) =>
  event.type === "skill.loaded" &&
  event.thread !== MAIN_THREAD &&
  event.fields.after_calls === 0 &&
  wasCalled(event);

const isInexact = (step: Step) =>
  isFromOtlp(step) && (step.fields.by_folder || ("as_typed" in step.fields && step.fields.as_typed));

/** `a:review` and `b:review` are strangers, though `review` can be either. */
function samePlugin(one: FoldEvent, other: FoldEvent): boolean {
  const [first, second] = [one, other].map(
    ({ fields }) => "skill" in fields && /^(.*):/.exec(fields.skill ?? "")?.[1],
  );
  return !first || !second || first === second;
}

const atOneMoment = (one: FoldEvent, other: FoldEvent) =>
  Math.abs(one.time - other.time) <= SAME_MOMENT_MS && samePlugin(one, other);

/** OTLP gives a name as the model typed it, or by its folder, and may put it in the calling thread. */
const SAME_STEP: Rule<FoldEvent, FoldEvent>[] = [
  { ...both((step) => keyOf(step.thread, bareName(step), pathOf(step))), fits: samePlugin },
  { left: bareName, right: (step) => (opensFork(step) ? bareName(step) : undefined), fits: samePlugin },
  { ...both((step) => keyOf(bareName(step), pathOf(step))), fits: atOneMoment },
  { ...both(manner), fits: atOneMoment },
];

const SAME_UNNAMED_LOAD: Rule<FoldEvent, FoldEvent>[] = [
  both(manner),
  { left: (load) => load.thread, right: (load) => (wasCalled(load) ? load.thread : undefined) },
  { left: triggerOf, right: (load) => (opensFork(load) ? triggerOf(load) : undefined) },
  { ...both(triggerOf), fits: atOneMoment },
];

/** Gives records the name and thread that a better channel has for them, so that they match as usual. */
export function alignChannels(all: FoldEvent[]): { aligned: FoldEvent[]; unattributed: number } {
  const events = placeAmongOtlpCalls(all);
  const renamed = new Map<FoldEvent, FoldEvent>();
  for (const type of ["skill.loaded", "skill.used", "skill.failed"] as const) {
    const steps = happenings<Step>(ofType(events, type));
    for (const [source, own] of groupBy(steps.filter(isInexact), bestSource)) {
      const unseen = steps.filter((step) => !isFromOtlp(step) && !step.sources.includes(source));
      for (const [{ records }, better] of pairUp<Happening<Step>, Step>(own, unseen, SAME_STEP)) {
        for (const record of records) renamed.set(record, following(record, better));
      }
    }
  }
  return nameTheUnnamed(events.map((event) => renamed.get(event) ?? event));
}

/** A step from a side source, such as `otlp/gen-ai-logs`, shares its clock with the calls of plain `otlp`. */
function placeAmongOtlpCalls(events: FoldEvent[]): FoldEvent[] {
  const isAside = (event: FoldEvent) =>
    isFromOtlp(event) && channelOf(bestSource(event)) !== bestSource(event);
  if (!events.some(isAside)) return events;
  const placed = placeAmongCalls(
    events.map((event) =>
      isAside(event) && event.type !== "model.called"
        ? { ...event, sources: [channelOf(bestSource(event))] }
        : event,
    ),
  );
  return events.map((event, index) =>
    isAside(event) ? { ...(placed[index] as FoldEvent), sources: event.sources } : event,
  );
}

function nameTheUnnamed(events: FoldEvent[]): { aligned: FoldEvent[]; unattributed: number } {
  const loads = happenings(ofType(events, "skill.loaded"));
  const failures = happenings(ofType(events, "skill.failed")).filter(
    (failure) => isFromSessionFile(failure) && failure.fields.kind === "load",
  );
  const named = new Map<FoldEvent, FoldEvent>();
  let unattributed = 0;

  for (const [source, own] of groupBy(ofType(events, "skill.unnamed"), bestSource)) {
    const isUnseen = (step: Step) => !step.sources.includes(source);
    const pairs = pairUp<(typeof own)[number], Load>(own, loads.filter(isUnseen), SAME_UNNAMED_LOAD);
    for (const [record, load] of pairs) {
      const fields = { ...record.fields, skill: load.fields.skill };
      named.set(record, following({ ...record, type: "skill.loaded", fields }, load));
    }
    // A typed load is reported before its inline commands run, and they can fail.
    const rest = own.filter((record) => !pairs.has(record) && !record.copied);
    const disproved = pairUp(rest, failures.filter(isUnseen), [both((event) => event.thread)]);
    unattributed = Math.max(unattributed, rest.length - disproved.size);
  }

  const aligned = events.flatMap((event) =>
    event.type === "skill.unnamed" ? (named.get(event) ?? []) : event,
  );
  return { aligned, unattributed };
}

const happenings = <Event extends Step>(steps: Event[]) =>
  matchChannels(steps, {
    subject: (step) =>
      JSON.stringify([step.thread, step.fields.skill, step.type === "skill.used" && pathOf(step)]),
    likeness: (step) => (step.type === "skill.failed" ? step.fields.kind : triggerOf(step)),
  });

function following(record: Step, better: Step): Step {
  const renamed = amend(record, { skill: better.fields.skill });
  const isFork = record.thread !== better.thread && opensFork(better);
  return isFork && renamed.type === "skill.loaded"
    ? intoFork(renamed, better.thread)
    : { ...renamed, thread: better.thread };
}
