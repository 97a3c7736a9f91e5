/** Seeded chance. The same seed gives the same draws on every machine. */
export class Random {
  private state: number;

  constructor(private readonly seed: string) {
    // FNV-1a
    this.state = 0x811c9dc5;
    for (let index = 0; index < seed.length; index++) {
      this.state = Math.imul(this.state ^ seed.charCodeAt(index), 0x01000193);
    }
  }

  /** A stream of its own, so that more draws in one part of the simulation don't reshuffle the others. */
  fork(label: string | number): Random {
    return new Random(`${this.seed}/${label}`);
  }

  /** From 0 up to, but not including, 1 (Mulberry32). */
  fraction(): number {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  /** A whole number; both ends are included. */
  between(low: number, high: number): number {
    return low + Math.floor(this.fraction() * (high - low + 1));
  }

  /** Log-normal, like sizes and waits: mostly near the median, sometimes several times it. */
  around(median: number, spread = 0.5): number {
    const normal = Math.sqrt(-2 * Math.log(1 - this.fraction())) * Math.cos(2 * Math.PI * this.fraction());
    return Math.max(1, Math.round(median * Math.exp(spread * normal)));
  }

  /** A whole number whose mean is `mean`. */
  round(mean: number): number {
    return Math.floor(mean + this.fraction());
  }

  pick<Item>(items: readonly Item[]): Item {
    return this.pickWeighted(items, () => 1);
  }

  pickWeighted<Item>(items: readonly Item[], weightOf: (item: Item) => number): Item {
    let rest = this.fraction() * items.reduce((sum, item) => sum + weightOf(item), 0);
    for (const item of items) {
      rest -= weightOf(item);
      if (rest < 0) return item;
    }
    throw new Error("There is nothing to pick from");
  }

  hex(length: number): string {
    let digits = "";
    while (digits.length < length) digits += this.between(0, 15).toString(16);
    return digits;
  }
}
