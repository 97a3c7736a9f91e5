import fc from "fast-check";

/** The same events as a network might deliver them: in any order, in any batches, some more than once. */
export const deliveryOf = (events: object[]) =>
  fc
    .record({
      repeats: fc.subarray(events, { maxLength: Math.min(events.length, 15) }),
      // Nearly in order is how a live sender arrives, and what makes the fold resume at a checkpoint.
      disorder: fc.constantFrom(0, 3, 12, 10_000),
      noise: fc.infiniteStream(fc.noBias(fc.nat(1000))),
      largestBatch: fc.constantFrom(1, 4, 30),
    })
    .map(({ repeats, disorder, noise, largestBatch }) => {
      const draw = () => noise.next().value / 1001;
      const shuffled = [...events, ...repeats]
        .map((event, index) => ({ event, place: index + draw() * disorder }))
        .sort((a, b) => a.place - b.place)
        .map(({ event }) => event);
      const batches = [];
      while (shuffled.length > 0) batches.push(shuffled.splice(0, 1 + Math.floor(draw() * largestBatch)));
      return batches;
    });
