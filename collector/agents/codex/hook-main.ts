import { runHook } from "../../hook/run-hook";
import { onHook } from "./on-hook";

runHook({ agent: "codex", onHook, loadCollector: async () => (await import("./collector")).collector });
