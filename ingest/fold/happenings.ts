import { SOURCE_RANK, sourceRank } from "@/core/sources";
import { bestSource, type FoldEvent, ofType } from "./fold-event";
import { type Happening, matchChannels } from "./match-channels";

export interface Happenings {
  loads: Happening<FoldEvent<"skill.loaded">>[];
  uses: Happening<FoldEvent<"skill.used">>[];
  failures: Happening<FoldEvent<"skill.failed">>[];
  compactions: Happening<FoldEvent<"context.compacted">>[];
}

/** What happened in one thread of a task, each thing once however many channels reported it. */
export function happeningsOf(events: FoldEvent[]): Happenings {
  const failures = matchChannels(ofType(events, "skill.failed"), {
    subject: ({ fields }) => fields.skill,
    likeness: ({ fields }) => fields.kind,
  });
  const loads = matchChannels(ofType(events, "skill.loaded"), {
    subject: ({ fields }) => fields.skill,
    likeness: ({ fields }) => fields.trigger ?? "model",
  });
  return {
    loads: withoutDisproved(loads, failures),
    failures,
    uses: matchChannels(ofType(events, "skill.used"), {
      subject: ({ fields }) => JSON.stringify([fields.skill, fields.path]),
    }),
    compactions: matchChannels(ofType(events, "context.compacted"), { subject: () => "" }),
  };
}

/** OTLP reports a typed load before its inline commands run; the session file knows that it then failed. */
function withoutDisproved(loads: Happenings["loads"], failures: Happenings["failures"]): Happenings["loads"] {
  const rankOf = (event: FoldEvent) => sourceRank(bestSource(event));
  const disproved = new Set<FoldEvent>();
  for (const failure of failures) {
    const { kind, skill } = failure.fields;
    const seenByOtlp = failure.sources.some((source) => sourceRank(source) === SOURCE_RANK.otlp);
    if (kind === "script" || seenByOtlp || rankOf(failure) !== SOURCE_RANK.sessionFile) continue;
    const load = loads.find(
      (candidate) =>
        candidate.fields.skill === skill &&
        rankOf(candidate) === SOURCE_RANK.otlp &&
        !disproved.has(candidate),
    );
    if (load) disproved.add(load);
  }
  return loads.filter((load) => !disproved.has(load));
}
