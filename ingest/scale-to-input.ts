import { sumOf } from "@/core/collections";
import type { Listings } from "@/core/listing";
import { inputTokensOf, reportsUsage, type ThreadFacts } from "@/core/task-facts";

const listingSizes = new WeakMap<object, number>();

/** What a task's estimated sizes must be multiplied by to fit its input; undefined when they fit. */
export function scaleToInput(threads: ThreadFacts[], listings: Listings): number | undefined {
  const sizeOf = (id: number) => {
    const listing = listings.get(id);
    const size = listingSizes.get(listing) ?? sumOf(listing, (entry) => entry.tokens ?? 0);
    listingSizes.set(listing, size);
    return size;
  };
  const estimate = sumOf(
    threads.filter(reportsUsage),
    ({ listing, modelCalls = 0, costs }) =>
      (listing === undefined ? 0 : sizeOf(listing) * modelCalls) + sumOf(costs, (cost) => cost.tokens),
  );
  const input = inputTokensOf(threads) ?? estimate;
  return estimate > input ? input / estimate : undefined;
}
