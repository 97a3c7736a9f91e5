import { runHook } from "../../hook/run-hook";
import { onHook } from "./on-hook";

runHook({ agent: "gemini", onHook, loadCollector: async () => (await import("./collector")).collector });
