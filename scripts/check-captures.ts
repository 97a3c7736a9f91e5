// Sends every run of every capture to a real server, through each channel and through all at once,
// and compares the tasks with its expected.json.
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkRuns, type Delivery } from "./captures/check-runs";
import { findRuns } from "./captures/find-runs";

const [captures, orders = "5"] = process.argv.slice(2);
if (!captures || !existsSync(captures) || !/^\d+$/.test(orders)) {
  console.error("Usage: npx tsx scripts/check-captures.ts CAPTURES_DIR [ORDERS]");
  process.exit(2);
}

const deliveries: Delivery[] = [
  { channels: ["session files"] },
  { channels: ["otlp"] },
  { channels: ["otlp"], seed: 1 },
  ...Array.from(
    { length: Number(orders) },
    (_, index): Delivery => ({ channels: ["session files", "otlp"], seed: index + 1 }),
  ),
];

const scratch = mkdtempSync(join(tmpdir(), "skillwatch-captures-"));
try {
  const runs = findRuns(captures, scratch);
  if (runs.length === 0) process.exitCode = 1;
  for (const delivery of deliveries) {
    const results = await checkRuns(runs, delivery, scratch);
    for (const [index, differences] of results.entries()) {
      for (const difference of differences) console.log(`  ${runs[index]?.name}: ${difference}`);
    }
    const matches = results.filter((differences) => differences.length === 0).length;
    const order = delivery.seed === undefined ? "" : `, order ${delivery.seed}`;
    console.log(`${delivery.channels.join(" and ")}${order}: ${matches} of ${runs.length} runs match`);
    if (matches < runs.length) process.exitCode = 1;
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
