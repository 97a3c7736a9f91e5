import { dirname, join } from "node:path";
import { parse } from "smol-toml";
import { object } from "@/ingest/formats/thread/fields";
import { readIfThere } from "../../connect/changes";
import { readSettings } from "../../connect/json-settings";
import type { Check } from "../agent";
import { type HookFile, ourHooks } from "../command-hooks";

export const REVIEW_STEP =
  "Start Codex, type /hooks, and trust the five hooks that run Skillwatch's hook.cjs.";

const problem = (message: string, fix: string): Check => ({ name: "hooks", status: "problem", message, fix });

/** Reads Codex's config.toml. Trust is the user's to give, so nothing here ever writes to it. */
export function checkCodex({ path, events }: HookFile): Check[] {
  const configFile = join(dirname(path), "config.toml");
  const text = readIfThere(configFile) ?? "";
  let config: Record<string, unknown>;
  try {
    config = parse(text.replace(/^\uFEFF/, ""), { integersAsBigInt: "asNeeded" });
  } catch (error) {
    const { line } = error as { line?: number };
    return [problem(`Codex: ${configFile} is not valid TOML (line ${line}).`, "Mend the file.")];
  }

  const { hooks, codex_hooks } = object(config.features);
  if ((hooks ?? codex_hooks) === false) {
    return [
      problem(
        "Codex: all hooks are turned off.",
        `Remove the "hooks" line under [features] in ${configFile}.`,
      ),
    ];
  }

  const settings = readSettings(path);
  const states = object(object(config.hooks).state);
  const waiting = Object.keys(events).filter((event) =>
    ourHooks(settings, event).some(({ group, index }) => {
      const name = event.replace(/(?<=.)[A-Z]/g, "_$&").toLowerCase();
      const state = object(states[`${path}:${name}:${group}:${index}`]);
      return state.enabled === false || !state.trusted_hash;
    }),
  );
  if (waiting.length === 0) return [];
  return [
    problem(`Codex: hooks are not trusted yet, or are turned off (${waiting.join(", ")}).`, REVIEW_STEP),
  ];
}
