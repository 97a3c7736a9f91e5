import { groupBy } from "@/core/collections";

interface Timed {
  time: number;
}

/** One way to tell that two records are one happening. A record with no key takes no part. */
export interface Rule<Left, Right> {
  left(record: Left): string | undefined;
  right(record: Right): string | undefined;
  fits?(left: Left, right: Right): boolean;
}

/** Pairs two lists, each in order of time. Each rule pairs what the rules before it left over. */
export function pairUp<Left extends Timed, Right extends Timed>(
  lefts: readonly Left[],
  rights: readonly Right[],
  rules: readonly Rule<Left, Right>[],
): Map<Left, Right> {
  const pairs = new Map<Left, Right>();
  const taken = new Set<Right>();
  for (const rule of rules) {
    const offered = groupBy(rights, (right) => (taken.has(right) ? undefined : rule.right(right)));
    const waiting = groupBy(lefts, (left) => (pairs.has(left) ? undefined : rule.left(left)));
    for (const [key, own] of waiting) {
      if (key === undefined) continue;
      for (const [left, right] of inOrder(own, offered.get(key) ?? [])) {
        if (rule.fits?.(left, right) === false) continue;
        pairs.set(left, right);
        taken.add(right);
      }
    }
  }
  return pairs;
}

/** The nth with the nth. Where one list is longer, those of it that are further in time are passed over. */
function inOrder<A extends Timed, B extends Timed>(some: A[], others: B[]): [A, B][] {
  if (some.length > others.length) return inOrder(others, some).map(([other, one]) => [one, other]);
  let passed = 0;
  return some.map((one, index) => {
    const distance = (skip: number) => Math.abs((others[index + skip] as B).time - one.time);
    while (passed < others.length - some.length && distance(passed + 1) < distance(passed)) passed += 1;
    return [one, others[index + passed] as B];
  });
}
