import type { IngestReply } from "@/core/api/ingest";
import { ABSORBED } from "@/core/logged-event";
import { RollupRows } from "@/core/rollups";
import type { Tables } from "@/db/store";
import { appendEvent } from "./append-event";
import { Changes } from "./changes";
import type { IdentifiedEvent } from "./identify-event";
import { placeLooseEvents } from "./place-loose-events";
import { refoldSession } from "./refold-session";
import { createScaler } from "./scale-to-input";
import { settleForks } from "./settle-forks";

export type Receipt = Omit<IngestReply, "rejected">;

/** Logs the batches and derives their tasks and rollups, all in the caller's transaction. */
export function storeEvents(tables: Tables, batches: readonly IdentifiedEvent[][]): Receipt[] {
  const changes = new Changes();
  const receipts = batches.map((batch) => {
    const accepted = batch.filter((event) => appendEvent(tables, event, changes)).length;
    return { accepted, duplicates: batch.length - accepted };
  });
  derive(tables, changes);
  return receipts;
}

export function derive(tables: Tables, changes: Changes): void {
  settleForks(tables, changes);
  placeLooseEvents(tables, changes);
  changes.sessions.delete(ABSORBED);
  const commit = { rollups: new RollupRows(), scalingOf: createScaler(tables) };
  for (const [session, change] of changes.sessions) refoldSession(tables, session, change, commit);
  tables.rollups.apply(commit.rollups);
}
