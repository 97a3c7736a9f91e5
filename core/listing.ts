import type { ListingEntry } from "./events";
import type { ListingId } from "./task-facts";

/** Entries in name order, one per skill. */
export type Listing = readonly ListingEntry[];

/** Each distinct listing is stored once; everything else holds its id. */
export interface Listings {
  get(id: ListingId): Listing;
  intern(entries: readonly ListingEntry[]): ListingId;
}

export const findEntry = (listing: Listing, name: string) =>
  searchEntries(listing.length, (place) => listing[place] as ListingEntry, name);

/** A binary search, among entries in name order that need not be at hand. */
export function searchEntries(
  count: number,
  entryAt: (place: number) => ListingEntry,
  name: string,
): ListingEntry | undefined {
  let low = 0;
  let high = count;
  while (low < high) {
    const middle = (low + high) >>> 1;
    const entry = entryAt(middle);
    if (entry.name === name) return entry;
    if (entry.name < name) low = middle + 1;
    else high = middle;
  }
  return undefined;
}

/** Every skill that any of the listings names; a later listing's entry replaces an earlier one's. */
export function uniteListings(listings: Listings, ids: readonly ListingId[]): ListingId | undefined {
  if (ids.every((id) => id === ids[0])) return ids[0];
  return listings.intern(ids.flatMap((id) => listings.get(id)));
}

/** Whether so many bare names among a listing's entries are dropped descriptions. Some agents show every skill that way by design. */
export const meansDropped = (bare: number, entries: number): boolean => entries === 1 || bare < entries;

export const dropsDescriptions = (listing: Listing): boolean =>
  meansDropped(listing.filter((entry) => entry.shown === "name_only").length, listing.length);
