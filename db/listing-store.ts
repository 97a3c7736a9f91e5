import { eq, sql } from "drizzle-orm";
import { compareText } from "@/core/collections";
import { digest } from "@/core/digest";
import type { ListingEntry } from "@/core/events";
import type { Listing, Listings } from "@/core/listing";
import type { Database } from "./connection";
import { Memo } from "./memo";
import { listingEntries, listings } from "./schema/event-log";

const ID_BYTES = 4;

/** Listings differ from person to person but share most entries, so each entry is stored once too. */
export function listingStore(db: Database): Listings {
  const value = sql.placeholder("value");
  const entryById = db.select().from(listingEntries).where(eq(listingEntries.id, value)).prepare();
  const entryByText = db.select().from(listingEntries).where(eq(listingEntries.entry, value)).prepare();
  const listingById = db.select().from(listings).where(eq(listings.id, value)).prepare();
  const listingByHash = db
    .select({ id: listings.id })
    .from(listings)
    .where(eq(listings.hash, value))
    .prepare();

  const insertEntry = db.insert(listingEntries).values({ entry: value }).prepare();
  const insertListing = db
    .insert(listings)
    .values({ hash: value, entries: sql.placeholder("ids") })
    .prepare();

  const entries = new Memo<number, ListingEntry>(100_000);
  const entryIds = new Memo<string, number>(100_000);
  const contents = new Memo<number, Listing>(5_000);
  const listingIds = new Memo<string, number>(50_000);

  const readEntry = (id: number): ListingEntry => JSON.parse(found(entryById.get({ value: id })).entry);

  function readListing(id: number): Listing {
    const ids = found(listingById.get({ value: id })).entries;
    return Array.from({ length: ids.length / ID_BYTES }, (_, index) =>
      entries.get(ids.readUInt32LE(index * ID_BYTES), readEntry),
    );
  }

  const storeEntry = (entry: string): number =>
    entryByText.get({ value: entry })?.id ?? Number(insertEntry.run({ value: entry }).lastInsertRowid);

  function storeListing(unordered: readonly ListingEntry[]): number {
    const byName = new Map(unordered.map((entry) => [entry.name, entry]));
    const ordered = [...byName.values()].sort((a, b) => compareText(a.name, b.name));
    const ids = Buffer.alloc(ordered.length * ID_BYTES);
    for (const [index, entry] of ordered.entries()) {
      ids.writeUInt32LE(entryIds.get(JSON.stringify(entry), storeEntry), index * ID_BYTES);
    }
    const hash = digest(ids);
    return (
      listingByHash.get({ value: hash })?.id ??
      Number(insertListing.run({ value: hash, ids }).lastInsertRowid)
    );
  }

  return {
    get: (id) => contents.get(id, readListing),
    intern: (listed) => listingIds.get(digest(JSON.stringify(listed)), () => storeListing(listed)),
  };
}

function found<Row>(row: Row | undefined): Row {
  if (!row) throw new Error("A listing that the event log refers to is missing from the database.");
  return row;
}
