import type { List, ReportFilter } from "@/core/api/common";
import type { SkillDetail, SkillRow, SkillsQuery } from "@/core/api/skills";
import type { CatalogSkill } from "@/core/catalog";
import { compareText, getOrCreate, sumOf } from "@/core/collections";
import { formatDay } from "@/core/days";
import { type LatencyBucket, summariseLatency } from "@/core/latency";
import { Refusal } from "@/core/refusal";
import { foldCase } from "@/core/search-words";
import { ratio, wilsonInterval } from "@/core/statistics";
import { getTotals } from "@/db/queries/totals";
import { getReach } from "@/db/queries/users";
import { contextCostOf, getUsage } from "./context-cost";
import { outcomesOf } from "./outcomes";
import { pageOf } from "./paging";
import { openPeriod, type Period, type ReportContext } from "./period";
import { bundledSkills } from "./pruning/bundled-skills";
import { getSkillHistory, type SkillHistory } from "./skill-history";
import { getSkillMeasures } from "./skill-measures";

const SPARKLINE_STEPS = 14;

const wasHad = ({ offered, loads }: SkillRow) => offered + loads > 0;

export function getSkills(context: ReportContext, query: SkillsQuery): List<SkillRow> {
  const { q = "", sort = "loads", order = sort === "name" ? "asc" : "desc" } = query;
  const names = query.names === undefined ? undefined : new Set(query.names.split("\n"));
  const direction = order === "asc" ? 1 : -1;
  const period = openPeriod(context, query);
  const history = getSkillHistory(period);
  const bundled = new Set(
    query.bundled === undefined ? [] : bundledSkills(period, history).map(({ skill }) => skill),
  );
  const rows = skillRows(period, history)
    .filter(({ name }) => bundled.has(name) === (query.bundled ?? false))
    .filter((row) => !query.involved || wasHad(row) || row.failures > 0)
    .filter((row) => !query.unscanned || (wasHad(row) && (row.catalog ?? "seen") === "seen"))
    .filter(
      ({ name, description }) =>
        (names?.has(name) ?? true) && foldCase(`${name}\n${description ?? ""}`).includes(foldCase(q)),
    )
    .sort((a, b) => {
      const [first, second] = [a[sort], b[sort]];
      if (first === second) return compareText(a.name, b.name);
      if (first === null || second === null) return first === null ? 1 : -1;
      return first < second ? -direction : direction;
    });
  return pageOf(rows, query);
}

export function getSkill(
  context: ReportContext,
  { name, ...filter }: ReportFilter & { name: string },
): SkillDetail {
  const period = openPeriod(context, filter);
  const [row] = skillRows(
    period,
    getSkillHistory(period),
    context.tables.catalog.current().names.resolve(name, true),
  );
  if (!row) throw new Refusal(404, "not_found", "No skill of that name has been seen.");
  return { ...row, ...getReach(context.tables, period.selection, row.name) };
}

function skillRows(period: Period, history: SkillHistory, only?: string): SkillRow[] {
  const usage = getUsage(period);
  const catalog = period.tables.catalog.current();
  const latency = latencyBySkill(period, only);
  const sparklineOf = sparklines(period, only);
  const automatedLoads = loadsOfBots(period, only);

  return getSkillMeasures(period, history, only).map((skill) => {
    const { name, counters } = skill;
    const offered = skill.listed + skill.assumed;
    const { listing_tokens, body_tokens, context_share, context_share_floor } = contextCostOf(skill, usage);
    return {
      name,
      loads: counters.loads,
      automated_loads: automatedLoads.get(name) ?? 0,
      triggers: {
        model: counters.byModel,
        user: counters.byUser,
        preload: counters.byPreload,
        read: counters.byRead,
      },
      failures: counters.failures,
      hits: counters.hits,
      offered,
      offered_hits: counters.offeredHits,
      offered_name_only: skill.nameOnly,
      assumed: skill.assumed > 0,
      hit_rate: ratio(counters.offeredHits, offered),
      hit_rate_interval: wilsonInterval(counters.offeredHits, offered),
      ...summariseLatency(latency.get(name)),
      listing_tokens,
      body_tokens,
      context_share,
      context_share_floor,
      outcomes: outcomesOf(counters.inContext, counters),
      first_seen: formatDay(skill.firstSeen),
      last_loaded: skill.lastLoaded === undefined ? null : formatDay(skill.lastLoaded),
      ...catalogFields(catalog.skills.get(name)),
      sparkline: sparklineOf(name),
    };
  });
}

function latencyBySkill({ totals }: Period, only?: string): Map<string, LatencyBucket[]> {
  const { size, texts, skill, bucket, facts, micros } = totals.columns("latency", ["skill", "bucket"], {
    skill: only,
  });
  const buckets = texts.skill.map((): LatencyBucket[] => []);
  for (let row = 0; row < size; row++)
    buckets[skill[row] as number]?.push({
      bucket: bucket[row],
      facts: facts[row],
      micros: micros[row],
    } as LatencyBucket);
  return new Map(buckets.map((own, place) => [texts.skill[place] as string, own]));
}

function loadsOfBots({ tables, selection }: Period, skill?: string): Map<string, number> {
  const scopes = tables.scopes
    .all()
    .flatMap(({ id, automated }) => (automated && (selection.scopes?.includes(id) ?? true) ? id : []));
  if (scopes.length === 0) return new Map();
  const rows = getTotals(tables, { ...selection, scopes }).sum("skills", ["skill"], {
    skill,
    counters: ["loads"],
  });
  return new Map(rows.map((row) => [row.skill, row.loads]));
}

function catalogFields(skill: CatalogSkill | undefined) {
  const present = skill?.copies.filter((copy) => copy.removedAt === null) ?? [];
  return {
    description: skill?.current.description ?? null,
    catalog: skill?.status ?? null,
    manual_only: skill?.current.flags.manual_only ?? null,
    owners: skill?.current.owners ?? [],
    findings: skill?.status === "scanned" ? sumOf(present, (copy) => copy.findings) : null,
  };
}

/** Steps are equally long, so a remainder of days at the start is left out rather than drawn as a dip. */
function sparklines({ range, totals }: Period, only?: string) {
  const days = range.to - range.from + 1;
  const stepDays = Math.ceil(days / SPARKLINE_STEPS);
  const steps = Math.floor(days / stepDays);
  const flat = () => new Array<number>(steps).fill(0);
  const lines = new Map<string, number[]>();
  const { size, texts, skill, day, loads } = totals.columns("skills", ["skill", "day"], {
    skill: only,
    counters: ["loads"],
  });
  for (let row = 0; row < size; row++) {
    const step = steps - 1 - Math.floor((range.to - (day[row] as number)) / stepDays);
    const line = getOrCreate(lines, texts.skill[skill[row] as number] as string, flat);
    if (step >= 0) line[step] = (line[step] ?? 0) + (loads[row] as number);
  }
  return (skill: string) => lines.get(skill) ?? flat();
}
