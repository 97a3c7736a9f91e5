import { existsSync } from "node:fs";
import { join } from "node:path";
import { claudeCode } from "@/ingest/formats/claude-code";
import { object } from "@/ingest/formats/claude-code/row";
import { editSettings, readSettings } from "../../connect/json-settings";
import type { Agent, Check, Machine } from "../agent";
import { marketplaceFiles } from "./marketplace";
import { AGENT, LOCAL_MARKETPLACE, PLUGIN } from "./names";

const PLUGIN_ID = `${PLUGIN}@${LOCAL_MARKETPLACE}`;
const MARKETPLACE_AT = ["extraKnownMarketplaces", LOCAL_MARKETPLACE];
const ENABLED_AT = ["enabledPlugins", PLUGIN_ID];

const configPath = ({ home, environment }: Machine, ...names: string[]) =>
  join(environment.CLAUDE_CONFIG_DIR || join(home, ".claude"), ...names);

export const claudeCodeAgent: Agent = {
  name: AGENT,
  label: "Claude Code",
  format: claudeCode,
  nextStep:
    'Sessions that start from now on are reported. Rate a task with "/rate good" or "/rate bad <why>".',
  isPresent: (machine) => existsSync(configPath(machine)),
  loadCollector: async () => (await import("./collector")).collector,

  connect: (setup) => [
    ...marketplaceFiles({
      folder: setup.folder,
      name: LOCAL_MARKETPLACE,
      script: setup.bundle("hook.cjs"),
      node: setup.node,
    }),
    editSettings(configPath(setup, "settings.json"), () => [
      { at: MARKETPLACE_AT, value: { source: { source: "directory", path: setup.folder } } },
      { at: ENABLED_AT, value: true },
    ]),
  ],

  disconnect: (setup) => [
    editSettings(configPath(setup, "settings.json"), () => [{ at: ENABLED_AT }, { at: MARKETPLACE_AT }]),
    // Claude Code copies the two settings into these, and would go on looking for the folder.
    editSettings(configPath(setup, "plugins", "known_marketplaces.json"), () => [
      { at: [LOCAL_MARKETPLACE] },
    ]),
    editSettings(configPath(setup, "plugins", "installed_plugins.json"), ({ plugins }) => {
      const { [PLUGIN_ID]: ours, ...others } = object(plugins);
      if (!ours) return [];
      return [
        Object.keys(others).length > 0 ? { at: ["plugins", PLUGIN_ID] } : { at: ["plugins"], value: {} },
      ];
    }),
  ],

  check(setup) {
    const path = configPath(setup, "settings.json");
    const { disableAllHooks, enabledPlugins } = readSettings(path);
    const checks: Check[] = [];
    if (disableAllHooks === true) {
      const fix = `Remove "disableAllHooks" from ${path}.`;
      checks.push({ name: "hooks", status: "problem", message: "All hooks are turned off.", fix });
    }
    for (const [id, enabled] of Object.entries(object(enabledPlugins))) {
      if (!enabled || id === PLUGIN_ID || !id.startsWith(`${PLUGIN}@`)) continue;
      const message = `${id} is installed too, and Claude Code may run either.`;
      const fix = `Keep one: run "skillwatch disconnect ${AGENT}" or "claude plugin uninstall ${id}".`;
      checks.push({ name: "hooks", status: "warning", message, fix });
    }
    return checks;
  },
};
