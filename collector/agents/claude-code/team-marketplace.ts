import { join } from "node:path";
import { objects, string } from "@/ingest/formats/claude-code/row";
import { applyChanges, isNeeded } from "../../connect/changes";
import { editSettings, readSettings } from "../../connect/json-settings";
import { readBundle } from "../../connect/setup";
import { LISTING, marketplaceFiles, PLUGIN_ENTRY } from "./marketplace";
import { AGENT, PLUGIN } from "./names";
import type { TeamDefaults } from "./plugin-profile";

/** A marketplace that is already there keeps its name and its other plugins. Returns the id to install. */
export function writeTeamMarketplace(folder: string, team: TeamDefaults): string {
  const path = join(folder, LISTING);
  const existing = string(readSettings(path).name);
  const name = existing ?? PLUGIN;
  const files = marketplaceFiles({ folder, name, script: readBundle(AGENT, "hook.cjs"), team });
  const addEntry = () =>
    editSettings(path, ({ plugins }) => {
      const index = objects(plugins).findIndex((plugin) => plugin.name === PLUGIN);
      return [
        index < 0
          ? { at: ["plugins", -1], value: PLUGIN_ENTRY }
          : { at: ["plugins", index, "source"], value: PLUGIN_ENTRY.source },
      ];
    });
  applyChanges(files.map((file) => (existing && file.path === path ? addEntry() : file)).filter(isNeeded));
  return `${PLUGIN}@${name}`;
}
