import type { TasksQuery } from "@/core/api/tasks";
import { groupBy } from "@/core/collections";
import { dropsDescriptions, findEntry } from "@/core/listing";
import { Refusal } from "@/core/refusal";
import { searchWords } from "@/core/search-words";
import type { TaskConditions } from "@/db/queries/tasks";
import { unlistedTasks } from "./assumed-offers";
import type { Period } from "./period";
import { getLosingCopies } from "./shadowing";
import { getSkillHistory } from "./skill-history";

/** Turns a drill-down into conditions that select exactly the tasks behind the number. */
export function taskConditions(period: Period, query: TasksQuery): TaskConditions {
  const { skill, trigger, version, cause, has } = query;
  const isAboutPair = query.with !== undefined || query.without !== undefined;
  if (skill === undefined && (isAboutPair || query.relation || query.shadowed)) {
    throw new Refusal(
      400,
      "invalid_query",
      '"relation", "with", "without" and "shadowed" need "skill": name it.',
    );
  }
  const relation =
    skill === undefined ? undefined : (query.relation ?? (isAboutPair ? "in_context" : "loaded"));
  const failed = relation === "failed" || cause !== undefined;
  const load = {
    trigger,
    version: failed ? undefined : version,
    latencyFrom: query.latency_from ?? (has === "latency" ? 0 : undefined),
    latencyTo: query.latency_to,
    losing: query.shadowed && skill !== undefined ? getLosingCopies(period, skill) : undefined,
  };
  const loaded =
    (relation === "loaded" && (cause === undefined || query.relation)) ||
    relation === "offered_hit" ||
    has === "load" ||
    Object.values(load).some((value) => value !== undefined);

  return {
    sessionName: query.session_id,
    load: loaded ? { skill, ...load } : undefined,
    failure: failed ? { skill, cause, version } : has === "failure" ? {} : undefined,
    offer:
      skill !== undefined && relation && OFFERS.includes(relation)
        ? offersOf(period, skill, relation === "name_only")
        : undefined,
    contexts:
      skill !== undefined && (relation === "in_context" || isAboutPair)
        ? contextsWith(period, skill, query)
        : undefined,
    words: searchWords(query.q ?? ""),
    hasFeedback: has === "feedback",
    hasUsage: has === "usage",
    isJudged: has === "verdict",
    wentBadly: query.went_badly,
  };
}

const OFFERS: readonly string[] = ["offered", "offered_hit", "name_only"];

function offersOf(period: Period, skill: string, onlyBareNames: boolean): TaskConditions["offer"] {
  const listings = period.totals
    .sum("listings", ["listing"])
    .map((row) => row.listing)
    .filter((id) => {
      const listing = period.tables.listings.get(id);
      const entry = findEntry(listing, skill);
      return onlyBareNames ? entry?.shown === "name_only" && dropsDescriptions(listing) : entry;
    });

  const scopes = onlyBareNames ? [] : [...new Set(unlistedTasks(period).map((row) => row.scope))];
  const history = scopes.length > 0 ? getSkillHistory(period) : undefined;
  const spans = scopes.flatMap((scope) =>
    (history?.assumedIn(scope).get(skill) ?? []).map((days) => ({ scope, ...days })),
  );
  const { startOf } = period.calendar;
  const assumed = [...groupBy(spans, ({ from, to }) => `${from} ${to}`).values()].map((same) => {
    const { from, to } = same[0] as (typeof spans)[number];
    return {
      scopes: same.map(({ scope }) => scope),
      from: startOf(from),
      before: startOf(Math.min(to, period.range.to) + 1),
    };
  });
  return { listings, assumed };
}

export function contextsWith(
  { totals, tables }: Period,
  skill: string,
  other: Pick<TasksQuery, "with" | "without">,
): number[] {
  return totals
    .sum("contexts", ["context"])
    .map((row) => row.context)
    .filter((id) => {
      const sets = tables.contexts.get(id);
      const has = (...skills: string[]) => sets.some((set) => skills.every((name) => set.includes(name)));
      return has(skill, other.with ?? skill) && !(other.without !== undefined && has(other.without));
    });
}
