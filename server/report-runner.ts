import { once } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import type { ReportAnswer, ReportName, ReportQuery } from "@/analytics/reports";
import { Refusal } from "@/core/refusal";
import { packageRoot } from "@/db/package-root";

export interface ReportOrder {
  id: number;
  name: ReportName;
  query: unknown;
  now: number;
}

export type ReportResult = { id: number } & (
  | { answer: object }
  | { refusal: Pick<Refusal, "status" | "code" | "message"> }
  | { fault: string }
);

export interface ReportRunner {
  run<Name extends ReportName>(
    name: Name,
    query: ReportQuery<Name>,
    now: number,
  ): Promise<ReportAnswer<Name>>;
  close(): Promise<void>;
}

/** Reports run in a worker with a connection of its own, so a slow one never stalls ingest. */
export function createReportRunner(dataDir: string): ReportRunner {
  const waiting = new Map<number, (result: ReportResult) => void>();
  let nextId = 0;
  let worker: Worker | undefined = start();

  function start(): Worker {
    let fault = "The report worker stopped.";
    return spawnWorker(dataDir)
      .on("message", (result: ReportResult) => waiting.get(result.id)?.(result))
      .on("error", (error) => {
        fault = error.stack ?? error.message;
      })
      .on("exit", () => {
        worker = undefined;
        for (const [id, settle] of waiting) settle({ id, fault });
      });
  }

  return {
    async run<Name extends ReportName>(name: Name, query: ReportQuery<Name>, now: number) {
      const id = nextId++;
      const result = await new Promise<ReportResult>((resolve) => {
        waiting.set(id, resolve);
        worker ??= start();
        worker.postMessage({ id, name, query, now } satisfies ReportOrder);
      });
      waiting.delete(id);
      if ("answer" in result) return result.answer as ReportAnswer<Name>;
      if ("fault" in result) throw new Error(result.fault);
      throw new Refusal(result.refusal.status, result.refusal.code, result.refusal.message);
    },

    async close() {
      if (!worker) return;
      worker.postMessage("close");
      await once(worker, "exit");
    },
  };
}

function spawnWorker(dataDir: string): Worker {
  const options = { workerData: { dataDir } };
  if (!import.meta.url.endsWith(".ts"))
    return new Worker(join(packageRoot(), "dist", "report-worker.mjs"), options);

  // From source, as in `npm run dev` and in tests. On Node 20 a worker inherits no TypeScript loader.
  const entry = JSON.stringify(new URL("./report-worker.ts", import.meta.url).href);
  const tsconfig = JSON.stringify(join(packageRoot(), "tsconfig.json"));
  const boot = `import("tsx/esm/api").then((tsx) => { tsx.register({ tsconfig: ${tsconfig} }); return import(${entry}); })`;
  return new Worker(boot, { ...options, eval: true, execArgv: [] });
}
