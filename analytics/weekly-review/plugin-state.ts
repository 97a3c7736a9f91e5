import type { Copy, CopyDetails } from "@/core/catalog";
import type { LoggedDecision } from "@/db/prune-decision-store";
import type { Tables } from "@/db/store";
import { getOrigin, isLive } from "./origin";

export type Accepted = Pick<LoggedDecision, "proposal" | "decidedAt">;

export interface PluginState {
  name: string;
  release: CopyDetails["release"];
  /** A scan has shown the change, and a new version with it or after it. */
  isRaised: boolean;
}

const byLatestScan = (a: Copy, b: Copy) => b.lastSeen - a.lastSeen;

/** The plugin whose source holds a skill, as last scanned. */
export function pluginStateOf(tables: Tables, skill: string, accepted: Accepted): PluginState | undefined {
  const [source] = getOrigin(tables, skill, [])
    .copies.filter(({ scope }) => scope === "plugin")
    .toSorted(byLatestScan);
  const name = source && tables.catalog.detailsOf(source.id).plugin;
  if (!source || !name) return undefined;
  const { release } = tables.catalog.detailsOf(
    isLive(source) ? source.id : latestOfPlugin(tables, source, name).id,
  );
  const changedAt = source.removedAt ?? tables.catalog.revisionOf(source.revision)?.seenAt ?? 0;
  const isRaised = showsChange(source, changedAt, accepted) && (release?.since ?? 0) >= changedAt;
  return { name, release, isRaised };
}

/** Scans say nothing more of a removed skill, so its neighbours tell the plugin's version. */
function latestOfPlugin({ catalog }: Tables, removed: Copy, plugin: string): Copy {
  const neighbours = [...catalog.current().skills.values()]
    .flatMap(({ copies }) => copies)
    .filter(({ library, name }) => library === removed.library && name.startsWith(`${plugin}:`));
  return neighbours.sort(byLatestScan)[0] ?? removed;
}

function showsChange(copy: Copy, changedAt: number, { proposal, decidedAt }: Accepted): boolean {
  if (proposal === "archive") return !isLive(copy);
  if (proposal === "retire") return !isLive(copy) || copy.flags.manual_only === true;
  return changedAt > decidedAt && !(proposal === "restore" && (!isLive(copy) || copy.flags.manual_only));
}
