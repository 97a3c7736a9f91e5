import { posix } from "node:path";
import type { ListingEntry } from "@/core/events";
import { LIMITS } from "@/core/limits";
import { estimateTokens } from "@/core/token-estimate";
import { descriptionHash } from "@/core/version-hash";
import { tagged } from "../thread/fields";
import { learnFolder, scopeOf } from "../thread/skill-folders";
import type { Reading } from "../thread/state";
import { list } from "../thread/tasks";

/** A skill's folder from its address, which is a path or a file URL. */
export function folderAt(location: string): string {
  if (!location.startsWith("file://")) return location;
  return decodeURIComponent(location.slice("file://".length)).replace(/^\/(?=[A-Za-z]:)/, "");
}

/** The system prompt is not in the database. A plugin sees it, and passes its listing on with the request. */
export function readListing(reading: Reading, system: string): void {
  const { thread } = reading;
  const entries = (tagged(system, "available_skills") ?? "").split("</skill>");
  const skills = entries.flatMap((entry): ListingEntry | [] => {
    const name = tagged(entry, "name");
    if (!name || name.length > LIMITS.nameLength) return [];
    const description = tagged(entry, "description");
    const file = folderAt(tagged(entry, "location") ?? "").replaceAll("\\", "/");
    const folder = file.endsWith("/SKILL.md")
      ? learnFolder(thread, posix.dirname(file), name).folder
      : undefined;
    const sized = {
      name,
      tokens: estimateTokens(`${entry}</skill>`),
      scope: folder && scopeOf(thread, folder),
    };
    if (!description) return { ...sized, shown: "name_only" };
    return { ...sized, shown: "full", description_hash: descriptionHash(description) };
  });
  list(reading, skills, 0, false);
}
