import { z } from "zod";
import { count, listOf, share } from "./common";
import { contextCost } from "./skills";

export const contextRow = z.object({
  skill: z.string(),
  ...contextCost,
  listing_share: share,
  body_share: share,
  offered: count,
  offered_name_only: count,
  in_context: count.describe("Tasks that had its body in context"),
});

export const contextReport = listOf(contextRow).extend({
  tasks: count,
  tasks_with_usage: count,
  input_tokens: count.nullable(),
  listing_share: share.describe("All skills together, of the sizes that are known"),
  body_share: share,
  skills_without_size: count,
});

export type ContextRow = z.output<typeof contextRow>;
export type ContextReport = z.output<typeof contextReport>;
