import type { ListingEntry } from "@/core/events";
import { findEntry, type Listing, searchEntries } from "@/core/listing";
import type { ListingId } from "@/core/task-facts";
import type { Tables } from "../store";

/** Reads these listings at once, and holds only their entries' ids. Any other is read when it is asked for. */
export function readManyListings({ listings }: Tables, ids: ArrayLike<ListingId>) {
  const held = new Map<ListingId, Uint32Array>();
  listings.forEach(ids, (entries, place) => {
    held.set(ids[place] as ListingId, entries);
  });

  return {
    get(id: ListingId): Listing {
      const entries = held.get(id);
      return entries ? Array.from(entries, (entry) => listings.entry(entry)) : listings.get(id);
    },

    find(id: ListingId, skill: string): ListingEntry | undefined {
      const entries = held.get(id);
      if (!entries) return findEntry(listings.get(id), skill);
      return searchEntries(entries.length, (place) => listings.entry(entries[place] as number), skill);
    },
  };
}
