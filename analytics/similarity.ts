import { isDeepStrictEqual } from "node:util";
import { claimedDescription, type SkillText } from "@/catalog/similarity/claims";
import { embeddedDescription } from "@/catalog/similarity/embedded-text";
import { createWordIndex, type WordIndex } from "@/catalog/similarity/word-index";
import { compareText } from "@/core/collections";
import { digest } from "@/core/digest";
import type { Tables } from "@/db/store";
import type { ReportContext } from "./period";

/** Which cached vectors can be compared. */
export interface VectorSpace {
  model: string;
  /** Of the endpoint's latest answer. Other sizes come from another model that had the same name. */
  dimensions?: number;
}

/** What the server tells a report about embeddings. With none configured, it tells nothing. */
export interface EmbeddingState {
  space?: VectorSpace;
  /** The prompt's. */
  vector?: Float32Array;
  /** Why there are none just now. */
  trouble?: string;
}

export interface EmbeddingInput {
  hash: string;
  text: string;
}

export const EMPTY_CATALOG = "The catalog has no skills yet. Send them with `skillwatch scan DIR`.";

/** The catalog's skills in order of name, with what is worked out from them on first use. */
class Library {
  #index: WordIndex | undefined;
  #claims: string[] | undefined;
  #inputs: EmbeddingInput[] | undefined;
  #vectors: { space: VectorSpace; rows: (Float32Array | undefined)[] } | undefined;

  constructor(readonly skills: SkillText[]) {}

  get index(): WordIndex {
    this.#index ??= createWordIndex(this.skills);
    return this.#index;
  }

  /** What each description claims, without letter case, spaces and punctuation. */
  get claims(): string[] {
    this.#claims ??= this.skills.map((skill) =>
      claimedDescription(skill)
        .toLowerCase()
        .replace(/[\s.,;。，；]+/g, ""),
    );
    return this.#claims;
  }

  get inputs(): EmbeddingInput[] {
    this.#inputs ??= this.skills.map(embeddedDescription).map((text) => ({ hash: digest(text), text }));
    return this.#inputs;
  }

  /** One for each skill; undefined where the cache has none that fits. */
  vectors({ embeddings }: Tables, space: VectorSpace): (Float32Array | undefined)[] {
    const known = isDeepStrictEqual(this.#vectors?.space, space) ? this.#vectors?.rows : undefined;
    const found = this.inputs.map(({ hash }, row) => known?.[row] ?? embeddings.find(space.model, hash));
    const dimensions = space.dimensions ?? found.find(Boolean)?.length;
    this.#vectors = {
      space,
      rows: found.map((vector) => (vector?.length === dimensions ? vector : undefined)),
    };
    return this.#vectors.rows;
  }
}

const libraries = new WeakMap<Tables["catalog"], { revision: number; library: Library }>();

export function libraryOf({ catalog }: Tables): Library {
  const revision = catalog.revision();
  const held = libraries.get(catalog);
  if (held?.revision === revision) return held.library;
  const skills = catalog.texts().sort((a, b) => compareText(a.name, b.name));
  // Most revisions change no text, and indexing a large library takes seconds.
  const library = held && isDeepStrictEqual(held.library.skills, skills) ? held.library : new Library(skills);
  libraries.set(catalog, { revision, library });
  return library;
}

/** Every skill's vector or none, because scores with and without one do not compare. */
export function vectorsOf(
  tables: Tables,
  { space, trouble }: EmbeddingState = {},
): { vectors?: Float32Array[]; notice: string | null } {
  const fallBack = (reason: string) => ({ notice: `Ranked by words alone: ${reason}.` });
  if (trouble) return fallBack(trouble);
  if (!space) return { notice: null };
  const vectors = libraryOf(tables).vectors(tables, space);
  if (vectors.every((vector) => vector !== undefined)) return { vectors, notice: null };
  return fallBack("the skills or the embeddings model have just changed");
}

/** The texts that have no vector yet and, if there are any, the hashes of all that need one. */
export function getUnembedded({ tables }: ReportContext, space: VectorSpace) {
  const library = libraryOf(tables);
  const vectors = library.vectors(tables, space);
  const missing = new Map(
    library.inputs.filter((_, row) => !vectors[row]).map((input) => [input.hash, input]),
  );
  return {
    skills: library.skills.length,
    missing: [...missing.values()],
    needed: missing.size > 0 ? library.inputs.map(({ hash }) => hash) : [],
  };
}
