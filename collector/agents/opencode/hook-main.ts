import { runHook } from "../../hook/run-hook";
import { AGENT } from "./note";

// OpenCode has no hooks. Its plugin starts this script only as the worker.
runHook({
  agent: AGENT,
  onHook: () => undefined,
  loadCollector: async () => (await import("./collector")).collector,
});
