import { z } from "zod";
import { type IngestReply, ingestReply } from "@/core/api/ingest";
import { formatTime } from "@/core/days";
import { eventSchema } from "@/core/events";
import { LIMITS } from "@/core/limits";
import { Refusal } from "@/core/refusal";
import { readEventBody } from "@/ingest/read-event-body";
import { validateEvents } from "@/ingest/validate-events";
import { readText } from "../read-body";
import { type Call, route } from "../route";

const event = eventSchema.meta({ id: "Event" });
const events = z.array(event).max(LIMITS.eventsPerRequest);

export const eventRoutes = [
  route({
    method: "POST",
    path: "/api/v1/events",
    role: "ingest",
    summary: "Send events, plain or gzip. The reply comes after they are on disk",
    rawBody: {
      "application/json": z.union([event, events, z.object({ events })]),
      "application/x-ndjson": event,
    },
    answer: ingestReply,
    async handle(call) {
      const remember = (message: string) => {
        call.services.lastRejection = { time: formatTime(call.now), message };
      };
      try {
        const reply = await ingest(call);
        if (reply.rejected[0]) remember(reply.rejected[0].message);
        return reply;
      } catch (error) {
        if (error instanceof Refusal) remember(error.message);
        throw error;
      }
    },
  }),
];

async function ingest({ services, request }: Call): Promise<IngestReply> {
  const candidates = readEventBody(await readText(request, LIMITS.bodyBytes));
  const now = services.clock();
  const { events: valid, rejected } = validateEvents(candidates, now);
  if (valid.length === 0) {
    const message = rejected[0] ? `No event is valid. ${rejected[0].message}` : "The body holds no event.";
    throw new Refusal(400, "no_valid_event", message, { accepted: 0, duplicates: 0, rejected });
  }
  return { ...(await services.writer.write(valid, now)), rejected };
}
