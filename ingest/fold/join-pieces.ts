import { alignChannels } from "./align-channels";
import { type FoldEvent, isFromOtlp } from "./fold-event";
import { moveForks } from "./forks";
import { settleInferredLoads } from "./inferred-loads";
import { placeAmongCalls } from "./model-calls";
import type { SessionSummary } from "./session-summary";
import { applyTimings } from "./timings";

/** Makes whole loads of a task's partial records, so that each thread can then be folded by itself. */
export function joinPieces(events: FoldEvent[], { folders }: SessionSummary) {
  if (!events.some(isPiece)) return { joined: events, unattributed: 0 };
  const loads = applyTimings(settleInferredLoads(events, new Map(folders)));
  const { aligned, unattributed } = alignChannels(moveForks(loads));
  return { joined: placeAmongCalls(aligned), unattributed };
}

const isPiece = (event: FoldEvent) =>
  isFromOtlp(event) ||
  ["model.called", "skill.timed", "skill.unnamed"].includes(event.type) ||
  "inferred" in event.fields ||
  "by_folder" in event.fields;
