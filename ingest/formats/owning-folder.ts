import type { ReadOptions } from "./format";
import { within } from "./shell/paths";

/** The innermost of the skills' folders that a file lies in, by the path that the session knows or behind a link. */
export function owningFolder<Known extends { folder: string }>(
  folders: readonly Known[],
  file: string,
  { followLinks }: ReadOptions,
  workingFolder: string | undefined,
): { owner: Known; path: string } | undefined {
  function innermost(placeOf: (folder: string) => string | undefined) {
    let found: { owner: Known; path: string; place: string } | undefined;
    for (const owner of folders) {
      const place = placeOf(owner.folder);
      const path = place && within(place, file);
      if (place && path && place.length > (found?.place.length ?? 0)) found = { owner, path, place };
    }
    return found;
  }

  const listed = innermost((folder) => folder);
  if (listed || !followLinks) return listed;
  const linked = innermost(followLinks);
  // A link often leads to the skill's own repository, and the work done there is no use of the skill.
  const isWork = linked && within(linked.place, `${workingFolder}/`) !== undefined;
  return isWork && linked.path !== "SKILL.md" ? undefined : linked;
}
