import { type Catalog, listedSpans, scannedSize } from "@/core/catalog";
import { entrySize } from "@/core/catalog-sizes";
import { getOrCreate, sumOf } from "@/core/collections";
import type { Listing } from "@/core/listing";
import {
  inputTokensOf,
  MAIN_THREAD,
  reportsUsage,
  type TaskFacts,
  type ThreadFacts,
} from "@/core/task-facts";
import type { Tables } from "@/db/store";

export type Scaler = (task: TaskFacts) => Pick<TaskFacts, "scale" | "unsized">;

/** Finds what a task's estimated sizes must be multiplied by to fit its input. Good for one transaction. */
export function createScaler(tables: Tables): Scaler {
  const catalog = tables.catalog.current();
  const { dayOf } = tables.settings.calendar();
  const listings = new Map<number, ReturnType<typeof measure>>();
  const assumedByDay = new Map<number, number>();

  function listingOf(task: TaskFacts, { id, listing }: ThreadFacts) {
    if (listing !== undefined)
      return getOrCreate(listings, listing, () => measure(catalog, tables.listings.get(listing)));
    if (!task.assumed || id !== MAIN_THREAD) return { tokens: 0, unsized: false };
    const day = dayOf(task.start);
    const size = () =>
      sumOf(catalog.skills.values(), (skill) => {
        const isListed = listedSpans(skill).some(
          ([from, to]) => dayOf(from) <= day && (to === null || day <= dayOf(to)),
        );
        return isListed ? (scannedSize(catalog, skill.name, "listing") ?? 0) : 0;
      });
    return { tokens: getOrCreate(assumedByDay, day, size), unsized: true };
  }

  return (task) => {
    let estimate = 0;
    let unsized = false;
    for (const thread of task.threads.filter(reportsUsage)) {
      const listing = listingOf(task, thread);
      estimate += listing.tokens * (thread.modelCalls ?? 0);
      unsized ||= listing.unsized;
      for (const { skill, tokens, unsizedCalls = 0 } of thread.costs) {
        estimate += tokens + unsizedCalls * (scannedSize(catalog, skill, "body") ?? 0);
        unsized ||= unsizedCalls > 0;
      }
    }
    const input = inputTokensOf(task.threads) ?? estimate;
    return { scale: estimate > input ? input / estimate : undefined, unsized: unsized || undefined };
  };
}

const measure = (catalog: Catalog, listing: Listing) => ({
  tokens: sumOf(listing, (entry) => entrySize(catalog, entry) ?? 0),
  unsized: listing.some((entry) => entry.tokens === undefined),
});
