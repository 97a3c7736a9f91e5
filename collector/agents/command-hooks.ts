import { join } from "node:path";
import { objects } from "@/ingest/formats/thread/fields";
import { type Change, ownFile } from "../connect/changes";
import { type Dialect, type Edit, editSettings, valueAt } from "../connect/json-settings";
import type { Setup } from "./agent";

// Codex and Gemini CLI declare hooks alike: under `hooks`, each event has groups, and each group has commands.

export interface HookFile extends Dialect {
  path: string;
  /** The fields of our command beside `type` and `command`, for each event. */
  events: Record<string, object>;
}

/** Ours in any home folder, since settings are often copied from another machine. */
const OUR_SCRIPT = /[\\/]\.skillwatch[\\/]collector[\\/]installed[\\/]\w+[\\/]hook\.cjs/;

const scriptOf = ({ folder }: Setup) => join(folder, "hook.cjs");

/** Where our commands stand among an event's groups. */
export function ourHooks(settings: unknown, event: string) {
  const groups = valueAt(settings, ["hooks", event]);
  return (Array.isArray(groups) ? groups : []).flatMap((group, groupIndex) => {
    const commands: unknown = group?.hooks;
    return (Array.isArray(commands) ? commands : []).flatMap((command, index) =>
      objects([command]).some((it) => OUR_SCRIPT.test(String(it.command)))
        ? { group: groupIndex, index, alone: (commands as unknown[]).length === 1 }
        : [],
    );
  });
}

function removal(event: string, { group, index, alone }: ReturnType<typeof ourHooks>[number]): Edit {
  return { at: alone ? ["hooks", event, group] : ["hooks", event, group, "hooks", index] };
}

/** Ours come last, because Codex remembers its trust in a hook by that hook's place. */
export function addHooks(setup: Setup, { path, events, comments }: HookFile): Change[] {
  // On Windows the agents run a hook in PowerShell or cmd.
  const command = process.platform === "win32" ? `node "${scriptOf(setup)}"` : setup.command(scriptOf(setup));
  const edits = (settings: unknown) =>
    Object.entries(events).flatMap(([event, fields]): Edit[] => {
      const hook = { type: "command", command, ...fields };
      const [first, ...repeats] = ourHooks(settings, event);
      if (!first) return [{ at: ["hooks", event, -1], value: { hooks: [hook] } }];
      const update = { at: ["hooks", event, first.group, "hooks", first.index], value: hook };
      return [update, ...repeats.reverse().map((place) => removal(event, place))];
    });
  return [ownFile(scriptOf(setup), setup.bundle("hook.cjs")), editSettings(path, edits, { comments })];
}

export function removeHooks({ path, events, comments }: HookFile): Change[] {
  const edits = (settings: unknown) =>
    Object.keys(events).flatMap((event) =>
      ourHooks(settings, event)
        .reverse()
        .map((place) => removal(event, place)),
    );
  return [editSettings(path, edits, { comments })];
}
