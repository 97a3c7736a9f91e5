import { getOrCreate } from "@/core/collections";
import type { Tables } from "@/db/store";
import type { FoldEvent } from "./fold/fold-event";

interface Naming {
  skill?: string;
  parent?: string;
  listing?: number;
  kept?: { name: string }[];
  expected_skills?: string[];
}

/** Puts each skill under the name that it is counted by. The log keeps what was sent, so a merge can be undone. */
export function renameSkills(
  { catalog, listings }: Tables,
  events: FoldEvent[],
  listed: boolean,
): FoldEvent[] {
  const { aliases, resolve } = catalog.current().names;
  if (aliases.size === 0) return events;
  const rename = (name: string) => resolve(name, listed);
  const renameEntry = <Entry extends { name: string }>(entry: Entry) => ({
    ...entry,
    name: rename(entry.name),
  });
  const renamedListings = new Map<number, number>();

  function renameListing(id: number): number {
    const entries = listings.get(id);
    return entries.some(({ name }) => rename(name) !== name) ? listings.intern(entries.map(renameEntry)) : id;
  }

  return events.map((event) => {
    const fields = { ...event.fields } as Naming;
    const { skill, parent, listing, kept, expected_skills } = fields;
    if (skill) fields.skill = rename(skill);
    if (parent) fields.parent = rename(parent);
    if (listing) fields.listing = getOrCreate(renamedListings, listing, () => renameListing(listing));
    if (kept) fields.kept = kept.map(renameEntry);
    if (expected_skills) fields.expected_skills = expected_skills.map(rename);
    return { ...event, fields } as FoldEvent;
  });
}
