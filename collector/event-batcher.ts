import type { IngestReply } from "@/core/api/ingest";
import type { EventInput } from "@/core/events";

/** Well within the server's limits, so that an import does not hold up live events for long. */
const BATCH_EVENTS = 2_000;
const BATCH_BYTES = 4 * 1024 * 1024;

export interface Place {
  file: string;
  line?: number;
}

interface Batch {
  events: string[];
  places: Place[];
  bytes: number;
}

export interface EventBatcher {
  add(event: EventInput, place: Place): void;
  /** Sends the batches that are full. It waits for the one before, so reading stays one batch ahead. */
  drain(): Promise<void>;
  finish(): Promise<void>;
}

export function createBatcher(
  post: (events: string[]) => Promise<IngestReply>,
  onReply: (reply: IngestReply, places: Place[]) => void,
): EventBatcher {
  const batches: Batch[] = [];
  let inFlight = Promise.resolve();

  async function send(keep: number) {
    for (const batch of batches.splice(0, batches.length - keep)) {
      await inFlight;
      inFlight = post(batch.events).then((reply) => onReply(reply, batch.places));
      // The next wait reports a failure.
      inFlight.catch(() => {});
    }
  }

  return {
    add(event, place) {
      const json = JSON.stringify(event);
      const bytes = Buffer.byteLength(json) + 1;
      let batch = batches.at(-1);
      if (!batch || batch.events.length >= BATCH_EVENTS || batch.bytes + bytes > BATCH_BYTES) {
        batch = { events: [], places: [], bytes: 0 };
        batches.push(batch);
      }
      batch.events.push(json);
      batch.places.push(place);
      batch.bytes += bytes;
    },
    drain: () => send(1),
    async finish() {
      await send(0);
      await inFlight;
    },
  };
}
