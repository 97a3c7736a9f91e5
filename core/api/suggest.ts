import { z } from "zod";
import { LIMITS } from "../limits";
import { listOf, paging } from "./common";

/** Two descriptions whose embeddings have a higher cosine than this say nearly the same. */
export const NEAR_IDENTICAL_COSINE = 0.9;

const PAGE_SIZE = `must be a whole number from 1 to ${LIMITS.pageSize}`;

export const suggestRequest = z.object({
  prompt: z
    .string()
    .refine((text) => text.trim() !== "", "must hold some text")
    .describe(`Only its first ${LIMITS.promptLength} characters are read. It is not stored`),
  limit: z.int(PAGE_SIZE).min(1, PAGE_SIZE).max(LIMITS.pageSize, PAGE_SIZE).optional().describe("Default 10"),
  cursor: paging.shape.cursor,
});

const description = z.string().describe("Empty if the skill has none");
const cosine = z.number().nullable();

export const suggestion = z.object({
  skill: z.string(),
  score: z.number().describe("From 0 to 1. It orders the skills of one answer, and is no probability"),
  description,
  matched: z.array(z.string()).describe("The prompt's words that counted for this skill, weightiest first"),
  cosine: cosine.describe("Of the embeddings of the prompt and the description; null without them"),
});

const provenance = {
  method: z.enum(["words", "blend"]).describe("words: offline. blend: words and embeddings"),
  notice: z.string().nullable().describe("Why there are no items, or why embeddings were not used"),
};

export const suggestions = listOf(suggestion).extend(provenance);

export const rivalsQuery = paging.extend({ skill: z.string() });

export const rival = z.object({
  skill: z.string(),
  score: z.number().describe("From 0 to 1: how alike the two skills are, the same from either side"),
  description,
  shared: z.array(z.string()).describe("Words that both skills use, weightiest first"),
  cosine: cosine.describe("Of the embeddings of the two descriptions; null without them"),
  near_identical: z
    .boolean()
    .describe(
      `A warning: \`cosine\` is above ${NEAR_IDENTICAL_COSINE}, or the descriptions are the same text`,
    ),
});

export const rivals = listOf(rival).extend(provenance);

export type SuggestRequest = z.output<typeof suggestRequest>;
export type Suggestion = z.output<typeof suggestion>;
export type Suggestions = z.output<typeof suggestions>;
export type RivalsQuery = z.output<typeof rivalsQuery>;
export type Rival = z.output<typeof rival>;
export type Rivals = z.output<typeof rivals>;
