import type { SparseVector } from "./postings";

/** Never zero, so that a library of one or two skills still ranks. */
export const rarity = (skillsWithIt: number, skills: number): number =>
  Math.log(1 + skills / Math.max(1, skillsWithIt));

export const lengthOf = (weights: Float32Array): number =>
  Math.sqrt(weights.reduce((sum, weight) => sum + weight * weight, 0));

export const reweighted = (
  { features, weights }: SparseVector,
  weigh: (weight: number, feature: number) => number,
): SparseVector => ({
  features,
  weights: weights.map((weight, index) => weigh(weight, features[index] as number)),
});

/**
 * Evens out length. With a `pivot` above 0 that share of each length is the library's
 * mean, so that a skill known only by its description does not outrank the others for being short.
 */
export function normalized(vectors: SparseVector[], pivot: number): SparseVector[] {
  const lengths = vectors.map(({ weights }) => lengthOf(weights));
  const mean = lengths.reduce((sum, length) => sum + length, 0) / lengths.length;
  return vectors.map((vector, row) => {
    const length = (1 - pivot) * (lengths[row] as number) + pivot * mean;
    return reweighted(vector, (weight) => weight / length);
  });
}
