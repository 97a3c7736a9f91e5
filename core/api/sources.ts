import { z } from "zod";
import { count, instant, listOf, share } from "./common";

export const sourceRow = z.object({
  agent: z.string().nullable(),
  source: z
    .string()
    .describe("The channel: transcript (hooks and imports), otlp, api, or the sender's own name"),
  last_seen: instant.describe("When its latest task ran, whatever the period"),
  quiet: z
    .boolean()
    .describe(
      "It used to report regularly, and has been silent for longer than any pause of its last four weeks",
    ),
  sessions: count,
  people: count,
  tasks: count,
  loads: count,
  unattributed: count.describe("Loads whose name it redacted and no other channel supplied"),
  unattributed_share: share.describe("unattributed ÷ (loads + unattributed)"),
  rejected: count,
  coverage: z
    .object({
      listing: count.describe("Of `tasks`"),
      usage: count.describe("Of `tasks`"),
      outcome: count.describe("Of `tasks`; a rating counts"),
      latency: count.describe("Of `loads`"),
      size: count.describe("Of `loads`"),
    })
    .describe("How many of its tasks and loads have each of these, from any channel"),
  cannot_see: z.array(z.string()).describe("What this channel of this agent never reports"),
});

export const rejectionRow = z.object({
  agent: z.string().nullable(),
  source: z.string().nullable().describe("null when the body could not be read"),
  reason: z.string(),
  count,
  last_time: instant,
  last_message: z.string(),
});

export const sourcesReport = listOf(sourceRow);

export const rejectionList = listOf(rejectionRow);

export type SourceRow = z.output<typeof sourceRow>;
export type RejectionRow = z.output<typeof rejectionRow>;
