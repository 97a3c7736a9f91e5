import type { List } from "@/core/api/common";
import type { SkillScopedQuery, TrendDay } from "@/core/api/summary";
import { getOrCreate, groupBy, sumOf } from "@/core/collections";
import { type Day, formatDay } from "@/core/days";
import { summariseLatency } from "@/core/latency";
import { findEntry } from "@/core/listing";
import { MICROS, MILLIS, zeroCounters } from "@/core/rollups";
import { ratio } from "@/core/statistics";
import { isKnownBy, unlistedTasks } from "./assumed-offers";
import { pageOf } from "./paging";
import { openPeriod, type Period, type ReportContext } from "./period";
import { getSkillHistory } from "./skill-history";

const byDay = <Row extends { day: Day }>(rows: Row[]) => groupBy(rows, (row) => row.day);

export function getTrend(context: ReportContext, query: SkillScopedQuery): List<TrendDay> {
  const { skill } = query;
  const period = openPeriod(context, query);
  const { totals, range, today } = period;
  const tasksByDay = byDay(totals.sum("tasks", ["day"]));
  const skillsByDay = byDay(totals.sum("skills", ["day"], skill));
  const latencyByDay = byDay(totals.sum("latency", ["day", "bucket"], skill));
  const listingsByDay = byDay(listingDays(period, skill));
  const assumedByDay = byDay(skill === undefined ? [] : assumedDays(period, skill));

  function measure(day: Day): TrendDay {
    const tasks = tasksByDay.get(day)?.[0] ?? zeroCounters("tasks");
    const skills = skillsByDay.get(day)?.[0] ?? zeroCounters("skills");
    const listings = listingsByDay.get(day) ?? [];
    const offered =
      skill === undefined
        ? tasks.facts
        : sumOf(listings, (row) => row.offered) + sumOf(assumedByDay.get(day) ?? [], (row) => row.assumed);
    const listingTokens = sumOf(listings, (row) => row.tokens);
    const listingUnknown = tasks.assumed > 0 || listings.some((row) => row.unsized);
    const share = (tokens: number, someUnknown: boolean) =>
      tokens === 0 && someUnknown ? null : ratio(tokens, tasks.inputTokens);
    return {
      day: formatDay(day),
      unfinished: day >= today,
      tasks: tasks.facts,
      offered,
      hits: skill === undefined ? tasks.withLoad : skills.hits,
      hit_rate: ratio(skill === undefined ? tasks.withLoad : skills.offeredHits, offered),
      loads: skills.loads,
      failures: skills.failures,
      ...summariseLatency(latencyByDay.get(day)),
      input_tokens: tasks.withUsage > 0 ? tasks.inputTokens : null,
      listing_share: share(listingTokens, listingUnknown),
      body_share: share(skills.usageBodyMillis / MILLIS, skills.usageUnsizedCalls > 0),
    };
  }

  const days = Array.from({ length: range.to - range.from + 1 }, (_, index) => range.from + index);
  const page = pageOf(days, query, days.length);
  return { ...page, items: page.items.map(measure) };
}

function listingDays({ totals, tables }: Period, skill?: string) {
  const sizes = new Map<number, { named: boolean; tokens: number; unsized: boolean }>();
  const sizeOf = (id: number) => {
    const listing = tables.listings.get(id);
    const entries = skill === undefined ? listing : [findEntry(listing, skill) ?? []].flat();
    return {
      named: entries.length > 0,
      tokens: sumOf(entries, (entry) => entry.tokens ?? 0),
      unsized: entries.some((entry) => entry.tokens === undefined),
    };
  };
  return totals.sum("listings", ["day", "listing"]).flatMap(({ day, listing, offered, usageCallMicros }) => {
    const { named, tokens, unsized } = getOrCreate(sizes, listing, () => sizeOf(listing));
    return named ? { day, offered, unsized, tokens: (tokens * usageCallMicros) / MICROS } : [];
  });
}

function assumedDays(period: Period, skill: string) {
  const rows = unlistedTasks(period);
  if (rows.length === 0) return rows;
  const history = getSkillHistory(period);
  return rows.filter((row) => isKnownBy(history.knownIn(row.scope), skill, row.day));
}
