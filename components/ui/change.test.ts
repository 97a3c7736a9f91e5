import { expect, test } from "vitest";
import { changeBetween } from "./change";

test.each([
  [0.1, 0.125, "points", "up", "2.5 pts"],
  [0, 0.5, "points", "up", "50.0 pts"],
  [0.3, 0.3001, "points", "flat", "no change"],
  [0, 7, "percent", "up", "new"],
  [0, 0, "percent", "flat", "no change"],
  [200, 190, "percent", "down", "5.0%"],
  [4, 10, "percent", "up", "150%"],
  [4, 0, "percent", "down", "100%"],
  [1000, 1, "percent", "down", ">99%"],
] as const)("%d to %d in %s is %s, %s", (before, now, unit, direction, text) => {
  expect(changeBetween(before, now, unit)).toEqual({ direction, text });
});
