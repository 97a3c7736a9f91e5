import { realpathSync } from "node:fs";
import { normalPath } from "@/ingest/formats/shell/paths";
import { nativePath } from "./identity";

function targetOf(folder: string): string | undefined {
  try {
    return normalPath(realpathSync.native(nativePath(folder)));
  } catch {
    return undefined;
  }
}

/** Says where a folder of this machine really lies. The disk is asked once a folder, since listings repeat. */
export function createLinkFollower(): (folder: string) => string | undefined {
  const targets = new Map<string, string | undefined>();
  return (folder) => {
    if (!targets.has(folder)) targets.set(folder, targetOf(folder));
    return targets.get(folder);
  };
}
