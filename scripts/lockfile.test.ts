import { expect, test } from "vitest";
import lock from "../package-lock.json";

test("the lockfile names no registry, so it installs from whichever one is set", () => {
  const entries = Object.entries(lock.packages);
  expect(entries.length).toBeGreaterThan(1);
  expect(entries.filter(([, entry]) => "resolved" in entry).map(([path]) => path)).toEqual([]);
});
