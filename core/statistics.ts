const Z_95 = 1.959963984540054;

export const ratio = (part: number, whole: number): number | null => (whole > 0 ? part / whole : null);

export function wilsonInterval(successes: number, trials: number): [number, number] | null {
  if (trials <= 0) return null;
  const rate = successes / trials;
  const pull = Z_95 ** 2 / trials;
  const centre = (rate + pull / 2) / (1 + pull);
  const reach = (Z_95 * Math.sqrt((rate * (1 - rate) + pull / 4) / trials)) / (1 + pull);
  return [successes === 0 ? 0 : centre - reach, successes === trials ? 1 : centre + reach];
}

/** The highest rate under which no success in this many trials still has a 5% chance. */
export const upperBoundAfterNone = (trials: number): number | null =>
  trials > 0 ? 1 - 0.05 ** (1 / trials) : null;

/** The chance that a standard normal value exceeds z (Abramowitz and Stegun 26.2.17, error under 1e-7). */
export function normalTail(z: number): number {
  const t = 1 / (1 + 0.2316419 * Math.abs(z));
  const series =
    t * (0.31938153 + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429))));
  const tail = (series * Math.exp((-z * z) / 2)) / Math.sqrt(2 * Math.PI);
  return z >= 0 ? tail : 1 - tail;
}

/** Benjamini-Hochberg: the largest p-value that counts as a discovery, or -1 if none does. */
export function discoveryThreshold(pValues: readonly number[], falseDiscoveryRate: number): number {
  const sorted = pValues.toSorted((a, b) => a - b);
  return sorted.findLast((p, index) => p <= ((index + 1) / sorted.length) * falseDiscoveryRate) ?? -1;
}
