import type { FoldEvent } from "./fold-event";

/** One channel's record of a load, with or without the skill's name. */
export type LoadRecord = FoldEvent<"skill.loaded" | "skill.unnamed">;

export const isLoadRecord = (event: FoldEvent): event is LoadRecord =>
  event.type === "skill.loaded" || event.type === "skill.unnamed";

/** The name as a model may type it: without its plugin, and in any letter case. */
export function bareName({ fields }: FoldEvent): string | undefined {
  const skill = "skill" in fields ? fields.skill : undefined;
  return skill?.slice(skill.lastIndexOf(":") + 1).toLowerCase();
}

/** A key of several parts, or none if a part is missing. */
export const keyOf = (...parts: (string | undefined)[]): string | undefined =>
  parts.includes(undefined) ? undefined : JSON.stringify(parts);
