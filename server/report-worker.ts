import { parentPort, workerData } from "node:worker_threads";
import type { ReportContext } from "@/analytics/period";
import { REPORTS } from "@/analytics/reports";
import { Refusal } from "@/core/refusal";
import { openForReading } from "@/db/connection";
import { createStore } from "@/db/store";
import type { ReportOrder, ReportResult } from "./report-runner";

const store = createStore(openForReading(workerData.dataDir));

async function run({ id, name, query, now }: ReportOrder): Promise<ReportResult> {
  const report = REPORTS[name] as (context: ReportContext, query: unknown) => object;
  try {
    return { id, answer: await store.read((tables) => report({ tables, now }, query)) };
  } catch (error) {
    if (!(error instanceof Refusal))
      return { id, fault: error instanceof Error ? (error.stack ?? error.message) : String(error) };
    return { id, refusal: { status: error.status, code: error.code, message: error.message } };
  }
}

parentPort?.on("message", async (order: ReportOrder | "close") => {
  if (order !== "close") return parentPort?.postMessage(await run(order));
  store.close();
  parentPort?.close();
});
