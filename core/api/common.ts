import { z } from "zod";
import { LIMITS } from "../limits";

export const count = z.int();
export const share = z.number().nullable().describe("From 0 to 1; null when unknown");
export const date = z.iso
  .date("must be a date such as 2026-03-01")
  .refine((value) => value >= "1970" && value < "2200", "must lie between 1970 and 2199");
export const instant = z.iso.datetime();
export const interval = z.tuple([z.number(), z.number()]).nullable().describe("95% Wilson interval");

export const flag = z.stringbool({ error: "must be true or false" });

export const reportFilter = z.object({
  from: date.optional().describe("First day, in the workspace's zone. Default: 27 days before `to`"),
  to: date.optional().describe("Last day. Default: today"),
  agent: z.string().optional(),
  model: z.string().optional(),
  project: z.string().optional(),
  user: z.string().optional(),
  automated: flag.optional().describe("true: only CI and bots. false: only people"),
});

export type ReportFilter = z.output<typeof reportFilter>;

const PAGE_SIZE = `must be a whole number from 1 to ${LIMITS.pageSize}`;

export const paging = z.object({
  limit: z.coerce
    .number(PAGE_SIZE)
    .int(PAGE_SIZE)
    .min(1, PAGE_SIZE)
    .max(LIMITS.pageSize, PAGE_SIZE)
    .optional(),
  cursor: z.string().optional().describe("The `next_cursor` of the page before"),
  format: z.enum(["json", "csv"], "must be json or csv").optional().describe("csv gives every row"),
});

export type Paging = z.output<typeof paging>;

export const listFilter = reportFilter.extend(paging.shape);

export const listOf = <Item extends z.ZodType>(item: Item) =>
  z.object({ items: z.array(item), next_cursor: z.string().nullable(), total: count });

export interface List<Item> {
  items: Item[];
  next_cursor: string | null;
  total: number;
}

export const period = z.object({
  from: date,
  to: date,
  previous_from: date.describe("The period to compare with: as long, and on the same weekdays"),
  previous_to: date,
  time_zone: z.string(),
});

export const latency = {
  latency_p50_ms: z.number().nullable(),
  latency_p95_ms: z.number().nullable(),
  latency_samples: count.describe("Loads that reported a latency"),
};

export const outcomes = z.object({
  tasks: count,
  judged: count.describe("Tasks with a rating or an outcome"),
  went_badly: count,
  rate: share.describe("went_badly ÷ judged"),
  interval,
});

export type Outcomes = z.output<typeof outcomes>;

export const errorReply = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

export type ErrorReply = z.output<typeof errorReply>;
