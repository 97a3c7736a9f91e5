import { createHash } from "node:crypto";
import { EVENT_TYPES, type EventInput, eventSchema } from "@/core/events";
import { type Format, isObject } from "../format";

const FIELDS = new Set(eventSchema.options.flatMap((variant) => Object.keys(variant.shape)));
const PRIVATE_FIELDS = ["prompt", "reply"];

/** Equal events are told apart by a count. A fixed table of counts keeps memory flat. */
const COUNTERS = 2 ** 20;

/** The same shapes as the body of a request: an event, an array of them, or {"events": [...]}. */
function unwrap(record: unknown): unknown[] {
  if (Array.isArray(record)) return record;
  return isObject(record) && !("type" in record) && Array.isArray(record.events) ? record.events : [record];
}

const isEvent = (value: unknown) => isObject(value) && EVENT_TYPES.some((type) => type === value.type);

const digest = (value: unknown) => createHash("sha256").update(JSON.stringify(value)).digest();

/** Skillwatch's own events. The server validates them, and names what is wrong with one. */
export const events: Format<null> = {
  name: "events",
  label: "event file",
  recognises: (record) => unwrap(record).some(isEvent),

  open(options, sink) {
    let counts: Uint32Array | undefined;

    function deriveId(fields: [string, unknown][], timed: boolean): string {
      const hash = digest(timed ? fields : [options.file, fields]);
      const id = `import:${hash.toString("base64url", 0, 18)}`;
      if (timed) return id;
      counts ??= new Uint32Array(COUNTERS);
      const slot = hash.readUInt32BE() % COUNTERS;
      counts[slot] = (counts[slot] ?? 0) + 1;
      return `${id}:${counts[slot]}`;
    }

    function send(value: unknown) {
      const fields = Object.entries(isObject(value) ? value : {})
        .filter(([name, field]) => FIELDS.has(name) && field !== null)
        .sort(([a], [b]) => (a < b ? -1 : 1));
      const event = Object.fromEntries(fields);
      const texts = PRIVATE_FIELDS.filter((name) => name in event);
      // With its text and without, an event must be the same event to the server.
      if (!("id" in event) && (!("time" in event) || texts.length > 0)) {
        event.id = deriveId(fields, "time" in event);
      }
      if (!options.prompts && texts.length > 0) {
        for (const name of texts) delete event[name];
        sink.omit("prompt_text");
      }
      sink.event(event as EventInput);
    }

    return { read: (record) => unwrap(record).forEach(send), lose() {}, flush() {}, state: null };
  },
};
