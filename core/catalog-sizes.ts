import { type Catalog, scannedSize } from "./catalog";
import type { ListingEntry } from "./events";
import { estimateTokens } from "./token-estimate";

/** A listing entry's size: as it was sent, or else from the catalog. */
export function entrySize(catalog: Catalog, { name, tokens, shown }: ListingEntry): number | undefined {
  if (tokens !== undefined) return tokens;
  const full = scannedSize(catalog, name, "listing");
  return full !== undefined && shown === "name_only" ? estimateTokens(`- ${name}\n`) : full;
}
