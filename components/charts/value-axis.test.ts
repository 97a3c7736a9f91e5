import { expect, test } from "vitest";
import { valueAxis } from "./value-axis";

test("ticks are round, and end just above the highest value", () => {
  expect(valueAxis([0.3, null, 0.42]).ticks).toEqual([0, 0.1, 0.2, 0.3, 0.4, 0.5]);
  expect(valueAxis([610], true).ticks).toEqual([0, 200, 400, 600, 800]);
});

test("a share's axis never passes 100%", () => {
  expect(valueAxis([1]).domain).toEqual([0, 1]);
  expect(valueAxis([0.97]).domain).toEqual([0, 1]);
});

test("counts get whole ticks, also when all are zero", () => {
  expect(valueAxis([2], true).ticks).toEqual([0, 1, 2]);
  expect(valueAxis([0, null], true).ticks).toEqual([0, 1]);
});
