import type { Workspace } from "@/core/api/workspace";
import type { Store } from "@/db/store";
import type { Writer } from "@/ingest/writer";
import type { ReportRunner } from "./report-runner";

/** Everything that a route can reach. */
export interface Services {
  store: Store;
  writer: Writer;
  reports: ReportRunner;
  clock(): number;
  simulated: boolean;
  /** Shown on the empty dashboard, where a first event that bounces would otherwise go unnoticed. */
  lastRejection: Workspace["last_rejection"];
}
