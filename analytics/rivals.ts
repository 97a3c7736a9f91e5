import type { SkillText } from "@/catalog/similarity/claims";
import { cosineOf, rank } from "@/catalog/similarity/ranking";
import { NEAR_IDENTICAL_COSINE, type Rivals, type RivalsQuery } from "@/core/api/suggest";
import { pageOf } from "./paging";
import type { ReportContext } from "./period";
import { EMPTY_CATALOG, type EmbeddingState, libraryOf, vectorsOf } from "./similarity";

const RIVALS = 10;
const NOT_IN_CATALOG = "This skill's text is not in the catalog. Send it with `skillwatch scan DIR`.";
const NO_RIVAL = "No other skill shares a word with this one.";

/** Those with a warning first, then the most alike. */
export function getRivals(
  { tables }: ReportContext,
  { skill, embeddings, ...paging }: RivalsQuery & { embeddings?: EmbeddingState },
): Rivals {
  const library = libraryOf(tables);
  const { skills } = library;
  const { skills: known, names } = tables.catalog.current();
  const ownName = known.has(skill) ? skill : names.resolve(skill, false);
  const self = skills.findIndex(({ name }) => name === ownName);
  if (self < 0) {
    const notice = skills.length > 0 ? NOT_IN_CATALOG : EMPTY_CATALOG;
    return { ...pageOf([], paging), method: "words", notice };
  }

  const { vectors, notice } = vectorsOf(tables, embeddings);
  const cosines = vectors?.map((vector) => cosineOf(vectors[self] as Float32Array, vector));
  const comparison = library.index.compareSkill(self);
  const { claims } = library;
  const rivals = rank(comparison, cosines)
    .filter(({ row }) => row !== self)
    .map(({ row, score, ...rest }) => {
      // Without a description it was the name that was embedded.
      const described = claims[self] !== "" && claims[row] !== "";
      const cosine = described ? rest.cosine : null;
      const near_identical =
        described && (claims[row] === claims[self] || (cosine ?? 0) > NEAR_IDENTICAL_COSINE);
      return { row, score, cosine, near_identical };
    })
    .sort((a, b) => Number(b.near_identical) - Number(a.near_identical));
  const page = pageOf(rivals, paging, RIVALS);
  return {
    ...page,
    items: page.items.map(({ row, score, cosine, near_identical }) => {
      const { name, description } = skills[row] as SkillText;
      return { skill: name, score, description, shared: comparison.explain(row), cosine, near_identical };
    }),
    method: cosines ? "blend" : "words",
    notice: page.total > 0 ? notice : `${NO_RIVAL} ${notice ?? ""}`.trim(),
  };
}
