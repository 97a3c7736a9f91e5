import { getOrCreate, sumOf } from "@/core/collections";
import { dropsDescriptions } from "@/core/listing";
import { type Counters, MICROS, MILLIS, zeroCounters } from "@/core/rollups";
import { ratio } from "@/core/statistics";
import { countAssumedOffers } from "./assumed-offers";
import type { Period } from "./period";
import type { SkillHistory, SkillLife } from "./skill-history";

/** One part of a skill's context cost: its listing entry, or its body and files. */
interface Cost {
  /** Threads that carried it; those of them that reported their calls; and those that also reported input. */
  carried: number;
  withCalls: number;
  withUsage: number;
  tokens: number;
  usageTokens: number;
  /** Whether some calls carried it at an unknown size. */
  unsized: boolean;
  usageUnsized: boolean;
}

export interface SkillMeasures extends SkillLife {
  name: string;
  counters: Counters<"skills">;
  listed: number;
  assumed: number;
  nameOnly: number;
  listing: Cost;
}

/** Every known skill's sums over the period, never-loaded ones included. */
export function getSkillMeasures(period: Period, history: SkillHistory): SkillMeasures[] {
  const counters = new Map(period.totals.sum("skills", ["skill"]).map((row) => [row.skill, row]));
  const assumed = countAssumedOffers(period, history);
  const exposure = sumListings(period);
  return [...history.skills].map(([name, life]) => ({
    name,
    ...life,
    counters: counters.get(name) ?? zeroCounters("skills"),
    assumed: assumed.get(name) ?? 0,
    ...(exposure.get(name) ?? notListed()),
  }));
}

const notListed = (): Pick<SkillMeasures, "listed" | "nameOnly" | "listing"> => ({
  listed: 0,
  nameOnly: 0,
  listing: {
    carried: 0,
    withCalls: 0,
    withUsage: 0,
    tokens: 0,
    usageTokens: 0,
    unsized: false,
    usageUnsized: false,
  },
});

function sumListings({ totals, tables }: Period) {
  const bySkill = new Map<string, ReturnType<typeof notListed>>();
  for (const row of totals.sum("listings", ["listing"])) {
    const entries = tables.listings.get(row.listing);
    const hides = dropsDescriptions(entries);
    for (const { name, shown, tokens } of entries) {
      const sums = getOrCreate(bySkill, name, notListed);
      sums.listed += row.offered;
      if (hides && shown === "name_only") sums.nameOnly += row.offered;
      const cost = sums.listing;
      cost.carried += row.facts;
      cost.withCalls += row.withCalls;
      cost.withUsage += row.withUsage;
      cost.tokens += ((tokens ?? 0) * row.callMicros) / MICROS;
      cost.usageTokens += ((tokens ?? 0) * row.usageCallMicros) / MICROS;
      cost.unsized ||= tokens === undefined && row.callMicros > 0;
      cost.usageUnsized ||= tokens === undefined && row.usageCallMicros > 0;
    }
  }
  return bySkill;
}

const bodyCost = ({ counters }: SkillMeasures): Cost => ({
  carried: counters.inContext + counters.uses,
  withCalls: counters.withCalls,
  withUsage: counters.withUsage,
  tokens: counters.bodyMillis / MILLIS,
  usageTokens: counters.usageBodyMillis / MILLIS,
  unsized: counters.unsizedCalls > 0,
  usageUnsized: counters.usageUnsizedCalls > 0,
});

export type Usage = Counters<"tasks">;

export const getUsage = ({ totals }: Period): Usage => totals.sum("tasks", [])[0] ?? zeroCounters("tasks");

/** Zero only where nothing was carried while calls were counted. Anything else that is unknown is null. */
export function contextCostOf(skill: SkillMeasures, usage: Usage) {
  const [listing, body] = [skill.listing, bodyCost(skill)];
  const tokensOf = (cost: Cost, mayBeUnseen: boolean) => {
    if (cost.withCalls === 0) return cost.carried > 0 || mayBeUnseen || usage.withCalls === 0 ? null : 0;
    return cost.unsized && cost.tokens === 0 ? null : Math.round(cost.tokens);
  };
  const shareOf = (...costs: Cost[]) =>
    ratio(
      sumOf(costs, (cost) => cost.usageTokens),
      usage.inputTokens,
    );

  const listingTokens = tokensOf(listing, skill.assumed > 0);
  const bodyTokens = tokensOf(body, false);
  const wasMeasured =
    listing.withUsage + body.withUsage > 0 || listing.carried + body.carried + skill.assumed === 0;
  const isComplete = wasMeasured && !listing.usageUnsized && !body.usageUnsized;
  const floor = shareOf(listing, body);
  return {
    listing_tokens: listingTokens,
    body_tokens: bodyTokens,
    context_share: isComplete ? floor : null,
    context_share_floor: isComplete || floor ? floor : null,
    listing_share: listingTokens === null ? null : shareOf(listing),
    body_share: bodyTokens === null ? null : shareOf(body),
    unsized: listing.usageUnsized || body.usageUnsized,
  };
}
