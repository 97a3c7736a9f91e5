import { expect, test } from "vitest";
import { formatInstant, formatPeriod } from "./format-dates";

test("a period names a year only when it is not this one", () => {
  expect(formatPeriod("2026-03-01", "2026-03-28", "2026-06-01")).toBe("Mar 1 – Mar 28");
  expect(formatPeriod("2025-03-01", "2025-03-28", "2026-06-01")).toBe("Mar 1 – Mar 28, 2025");
  expect(formatPeriod("2025-12-20", "2026-01-16", "2026-06-01")).toBe("Dec 20, 2025 – Jan 16");
});

test("a time is shown in the workspace's zone, with that zone's year", () => {
  expect(formatInstant("2025-12-31T20:30:00Z", "Asia/Shanghai", "2026-06-01")).toBe("Jan 1, 04:30");
  expect(formatInstant("2025-12-31T20:30:00Z", "UTC", "2026-06-01")).toBe("Dec 31, 2025, 20:30");
});
