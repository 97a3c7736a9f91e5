import { z } from "zod";
import * as field from "../event-fields";
import { RATINGS } from "../events";
import { LIMITS } from "../limits";
import { instant } from "./common";

export const ratingLinkRequest = z.object({
  task_id: field.identifier,
  session_id: z
    .preprocess((value) => (value === "" ? null : value), field.identifier.nullish())
    .optional()
    .describe("Needed only when two sessions use the same task id"),
});

export const ratingLink = z.object({
  url: z.url().describe("A page on which whoever has the link can rate that task, and do nothing else"),
  expires_at: instant,
});

/** What the link's page posts. */
export const ratingForm = z.object({
  rating: field.oneOf(RATINGS),
  comment: field.freeText(LIMITS.commentLength).optional(),
});

export type RatingForm = z.output<typeof ratingForm>;
