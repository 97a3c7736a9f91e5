import type { SkillText } from "@/catalog/similarity/claims";
import { cosineOf, rank } from "@/catalog/similarity/ranking";
import type { Suggestions, SuggestRequest } from "@/core/api/suggest";
import { pageOf } from "./paging";
import type { ReportContext } from "./period";
import { EMPTY_CATALOG, type EmbeddingState, libraryOf, vectorsOf } from "./similarity";

const SUGGESTIONS = 10;
const NO_MATCH = "No skill shares a word with this prompt.";

/** Best first. No score means "no skill fits": such a cut-off does not carry from one library to another. */
export function getSuggestions(
  { tables }: ReportContext,
  { prompt, embeddings, ...paging }: SuggestRequest & { embeddings?: EmbeddingState },
): Suggestions {
  const { skills, index } = libraryOf(tables);
  if (skills.length === 0) return { ...pageOf([], paging), method: "words", notice: EMPTY_CATALOG };

  const { vectors, notice } = vectorsOf(tables, embeddings);
  const own = embeddings?.vector;
  const cosines = own && vectors?.map((vector) => cosineOf(own, vector));
  const comparison = index.comparePrompt(prompt);
  const page = pageOf(rank(comparison, cosines), paging, SUGGESTIONS);
  return {
    ...page,
    items: page.items.map(({ row, score, cosine }) => {
      const { name, description } = skills[row] as SkillText;
      return { skill: name, score, description, matched: comparison.explain(row), cosine };
    }),
    method: cosines ? "blend" : "words",
    notice: page.total > 0 ? notice : `${NO_MATCH} ${notice ?? ""}`.trim(),
  };
}
