import { runHook } from "../../hook/run-hook";
import { AGENT } from "./names";
import { onHook } from "./on-hook";
import { pluginProfile } from "./plugin-profile";

runHook({
  agent: AGENT,
  onHook,
  profile: (environment) => pluginProfile(process.argv[1] ?? "", environment),
  loadCollector: async () => (await import("./collector")).collector,
});
