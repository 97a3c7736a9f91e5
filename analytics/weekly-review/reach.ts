import type { FollowUp } from "@/core/api/weekly-review";
import { compareText, sumOf } from "@/core/collections";
import { type Day, DEFAULT_PERIOD_DAYS, formatDay } from "@/core/days";
import { findEntry } from "@/core/listing";
import type { ListingTrail, Seat, Stretch } from "./listing-trail";

/** A seat that still listed a skill when it was retired. */
export interface Holder {
  seat: Seat;
  /** The last listing that had it. */
  before: Stretch;
  /** Those without it from then on, oldest first. */
  after: Stretch[];
}

/** Someone who never had a skill, or dropped it earlier, says nothing about a decision on it. */
export function holdersOf({ seats, daysOf }: ListingTrail, skill: string, retiredOn: Day): Holder[] {
  const holders: Holder[] = [];
  const hasIt = ({ listing }: Stretch) => findEntry(listing, skill) !== undefined;
  for (const seat of seats) {
    const having = seat.stretches.filter(hasIt);
    if (!having[0]) continue;
    const before = having.reduce((last, next) => (next.lastDay >= last.lastDay ? next : last));
    if (before.lastDay < retiredOn - DEFAULT_PERIOD_DAYS) continue;
    const lacking =
      having.length < seat.stretches.length ? seat.stretches.filter((other) => !hasIt(other)) : [];
    const isEarly = ({ day }: { day: Day }) => day > before.lastDay && day < retiredOn;
    if (lacking.some((other) => other.lastDay > before.lastDay && daysOf(other).some(isEarly))) continue;
    const from = Math.max(retiredOn, having[0].firstDay);
    holders.push({ seat, before, after: lacking.filter(({ lastDay }) => lastDay >= from) });
  }
  return holders;
}

const lists = ({ listings }: Seat["sessions"][number], skill: string) =>
  listings.some((listing) => findEntry(listing, skill));

/** `wanted`: whether the decision means the skill to be listed. */
export function getReach(
  trail: ListingTrail,
  holders: Holder[],
  skill: string,
  since: number,
  wanted: boolean,
) {
  let [sessions, sessionsReached, firstReached] = [0, 0, Number.POSITIVE_INFINITY];
  const isReached = new Map<string, boolean>();
  const [behind, unheard] = [new Set<string>(), new Set<string>()];
  const sinceDay = trail.period.calendar.dayOf(since);
  for (const { seat, before, after } of holders) {
    // Whoever has pulled the change has it, whatever their earlier sessions showed.
    let latest: boolean | undefined;
    for (const session of seat.sessions) {
      if (session.start < since) continue;
      sessions++;
      latest = lists(session, skill) === wanted;
      if (!latest) continue;
      sessionsReached++;
      firstReached = Math.min(firstReached, session.start);
    }
    if (latest === undefined) {
      const hadItEarlier = wanted
        ? before.lastDay > sinceDay
        : after.some(({ lastDay }) => lastDay >= before.lastDay);
      if (!hadItEarlier) unheard.add(seat.agent);
      continue;
    }
    if (!latest) behind.add(seat.agent);
    if (seat.person !== undefined) isReached.set(seat.person, latest && (isReached.get(seat.person) ?? true));
  }
  const reach: FollowUp["reach"] = {
    from: formatDay(Math.max(trail.recentFrom, sinceDay)),
    sessions,
    sessions_reached: sessionsReached,
    people: isReached.size,
    people_reached: sumOf(isReached.values(), Number),
    people_unheard: new Set(holders.flatMap(({ seat }) => seat.person ?? [])).size - isReached.size,
    sessions_unknown: trail.unlistedStarts.filter((start) => start >= since).length,
    agents_behind: [...behind].sort(compareText),
  };
  const known = sessionsReached === 0 ? "not_reached" : behind.size > 0 ? "partly_reached" : "reached";
  return {
    reach,
    /** Agents with which someone had the skill, and has shown nothing since. */
    unheard: [...unheard],
    outcome: sessions === 0 ? ("unknown" as const) : known,
    firstReached: sessionsReached > 0 ? firstReached : undefined,
  } as const;
}

/** When a listing first went without the skill. Before the last days, only the day is known. */
export function firstDropped(trail: ListingTrail, holders: Holder[], skill: string, since: number) {
  const { calendar } = trail.period;
  const retiredOn = calendar.dayOf(since);
  const day = holders
    .flatMap(({ after }) =>
      after.map((stretch) => trail.daysOf(stretch).find((it) => it.day >= retiredOn)?.day ?? Infinity),
    )
    .reduce((a, b) => Math.min(a, b), Infinity);
  return day < trail.recentFrom
    ? Math.max(since, calendar.startOf(day))
    : getReach(trail, holders, skill, since, false).firstReached;
}
