import { existsSync } from "node:fs";
import { join } from "node:path";
import { gemini, geminiHome } from "@/ingest/formats/gemini";
import { object } from "@/ingest/formats/thread/fields";
import { readSettings } from "../../connect/json-settings";
import type { Agent, Check, Machine } from "../agent";
import { addHooks, type HookFile, removeHooks } from "../command-hooks";

const HOOK = { name: "skillwatch", timeout: 10_000 };

const folderOf = ({ home, environment }: Machine) => geminiHome(home, environment);

const hookFile = (machine: Machine): HookFile => ({
  path: join(folderOf(machine), "settings.json"),
  comments: true,
  events: { SessionStart: HOOK, AfterAgent: HOOK, SessionEnd: HOOK },
});

export const geminiAgent: Agent = {
  name: "gemini",
  label: "Gemini CLI",
  format: gemini,
  nextStep:
    'Sessions that start from now on in a trusted folder are reported. Rate a task with "skillwatch rate good" or "skillwatch rate bad <why>".',
  isPresent: (machine) => existsSync(folderOf(machine)),
  connect: (setup) => addHooks(setup, hookFile(setup)),
  disconnect: (setup) => removeHooks(hookFile(setup)),
  loadCollector: async () => (await import("./collector")).collector,

  check(setup) {
    const { path } = hookFile(setup);
    const { enabled, disabled } = object(readSettings(path, { comments: true }).hooksConfig);
    const problem = (fault: string, fix: string): Check[] => [
      { name: "hooks", status: "problem", message: `Gemini CLI: ${fault}.`, fix },
    ];
    if (enabled === false)
      return problem("all hooks are turned off", `Remove "hooksConfig.enabled" from ${path}.`);
    if (!Array.isArray(disabled) || !disabled.includes(HOOK.name)) return [];
    return problem("the hook is turned off", `Type "/hooks enable ${HOOK.name}" in Gemini CLI.`);
  },
};
