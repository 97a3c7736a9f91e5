import { expect, test } from "vitest";
import { discoveryThreshold, normalTail, upperBoundAfterNone, wilsonInterval } from "./statistics";

test.each([
  [81, 263],
  [15, 148],
  [1, 29],
])(
  "each end of the Wilson interval for %i of %i is the rate that a score test just rejects",
  (successes, trials) => {
    const zAt = (rate: number) => (successes / trials - rate) / Math.sqrt((rate * (1 - rate)) / trials);
    expect(wilsonInterval(successes, trials).map(zAt)).toEqual([
      expect.closeTo(1.96, 3),
      expect.closeTo(-1.96, 3),
    ]);
  },
);

test("no trials give no interval, and no successes a bound of about 3 ÷ n", () => {
  expect([wilsonInterval(0, 0), upperBoundAfterNone(0)]).toEqual([null, null]);
  expect([upperBoundAfterNone(30), upperBoundAfterNone(3000)]).toEqual([
    expect.closeTo(0.095, 3),
    expect.closeTo(0.001, 4),
  ]);
});

test("the normal tail has its textbook values", () => {
  expect([0, 1.96, -1, 3].map(normalTail)).toEqual(
    [0.5, 0.025, 0.84134, 0.00135].map((tail) => expect.closeTo(tail, 4)),
  );
});

test("Benjamini-Hochberg steps up past a p-value that misses its own bound", () => {
  expect(discoveryThreshold([0.036, 0.001, 0.03, 0.9], 0.05)).toBe(0.036);
  expect(discoveryThreshold([0.04, 0.9], 0.05)).toBe(-1);
});
