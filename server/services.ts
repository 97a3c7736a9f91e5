import type { Store } from "@/db/store";
import type { RejectionLog } from "@/ingest/rejection-log";
import type { Writer } from "@/ingest/writer";
import type { Embedder } from "./embeddings/embedder";
import type { ReportRunner } from "./report-runner";

/** Everything that a route can reach. */
export interface Services {
  store: Store;
  writer: Writer;
  reports: ReportRunner;
  embedder: Embedder;
  clock(): number;
  simulated: boolean;
  rejections: RejectionLog;
}
