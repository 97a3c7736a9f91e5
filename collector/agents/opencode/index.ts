import { existsSync } from "node:fs";
import { join } from "node:path";
import { opencode } from "@/ingest/formats/opencode";
import { ownFile, readIfThere } from "../../connect/changes";
import { isOn } from "../../hook/profile";
import type { Agent, Machine } from "../agent";
import { AGENT } from "./note";

const MARK = '// Written by "skillwatch connect opencode". "skillwatch disconnect opencode" removes it.\n';

const configFolder = ({ home, environment }: Machine) =>
  join(environment.XDG_CONFIG_HOME || join(home, ".config"), "opencode");

/** OpenCode loads every file of this folder, so none of the user's settings has to change. */
const pluginFile = (machine: Machine) => join(configFolder(machine), "plugins", "skillwatch.js");

const isForeign = (path: string) => readIfThere(path)?.startsWith(MARK.trim()) === false;

export const opencodeAgent: Agent = {
  name: AGENT,
  label: "OpenCode",
  format: opencode,
  nextStep: 'Restart OpenCode. Rate a task with "skillwatch rate good" or "skillwatch rate bad <why>".',
  isPresent: (machine) =>
    [configFolder(machine), opencode.defaultFolder?.(machine.home, machine.environment) ?? ""].some(
      existsSync,
    ),
  loadCollector: async () => (await import("./rated-text")).collector,

  connect(setup) {
    const path = pluginFile(setup);
    if (isForeign(path))
      throw new Error(`${path} is another plugin of that name. Nothing was changed. Rename it.`);
    return [
      ownFile(join(setup.folder, "hook.cjs"), setup.bundle("hook.cjs")),
      ownFile(path, MARK + setup.bundle("plugin.mjs")),
    ];
  },

  disconnect: (setup) => (isForeign(pluginFile(setup)) ? [] : [ownFile(pluginFile(setup), undefined)]),

  check({ environment }) {
    if (!isOn(environment.OPENCODE_PURE)) return [];
    const message = "OpenCode: OPENCODE_PURE is set, so no plugin is loaded.";
    return [{ name: "hooks", status: "problem", message, fix: "Unset it." }];
  },
};
