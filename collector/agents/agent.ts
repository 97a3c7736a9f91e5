import type { Format } from "@/ingest/formats/format";
import type { Change } from "../connect/changes";
import type { Collector } from "../hook/collector";
import type { Environment } from "../hook/profile";

export interface Machine {
  home: string;
  environment: Environment;
}

export interface Setup extends Machine {
  /** A folder of this agent's own, for its scripts. `disconnect` removes it. */
  folder: string;
  /** The Node.js that ran `connect`. */
  node?: string;
  /** The text of the agent's `hook-main.ts` or `plugin-main.ts`, bundled. */
  bundle(name: "hook.cjs" | "plugin.mjs"): string;
  /** A shell command that runs a script under Node.js, and succeeds in silence if there is none. */
  command(script: string): string;
}

export interface Check {
  name: string;
  status: "ok" | "warning" | "problem";
  message: string;
  fix?: string;
}

/**
 * What `connect`, `disconnect`, `doctor` and `rate` need of an agent. Its folder also holds the entry that the
 * build bundles: `hook-main.ts`, which calls `runHook`, or `plugin-main.ts` for a plugin in the agent's process.
 */
export interface Agent {
  /** On the command line, and the name of its folder here. */
  name: string;
  label: string;
  /** Its history, for a backfill. */
  format?: Format;
  /** What the user must still do after `connect`. */
  nextStep: string;
  isPresent(machine: Machine): boolean;
  /** Every file as it should be. It writes nothing, and throws if a file of the user's cannot be understood. */
  connect(setup: Setup): Change[];
  /** Takes out of the user's files what `connect` put there. */
  disconnect(setup: Setup): Change[];
  /** Faults other than files that differ from what `connect` would write. */
  check?(setup: Setup): Check[];
  loadCollector(): Promise<Collector>;
}
