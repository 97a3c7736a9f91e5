import type { TasksQuery } from "@/core/api/tasks";
import { groupBy } from "@/core/collections";
import { dropsDescriptions, findEntry } from "@/core/listing";
import { Refusal } from "@/core/refusal";
import type { TaskConditions } from "@/db/queries/tasks";
import { unlistedTasks } from "./assumed-offers";
import type { Period } from "./period";
import { getSkillHistory } from "./skill-history";

/** Turns a drill-down into conditions that select exactly the tasks behind the number. */
export function taskConditions(period: Period, query: TasksQuery): TaskConditions {
  const { skill, trigger, version, cause, has } = query;
  const isAboutPair = query.with !== undefined || query.without !== undefined;
  if (skill === undefined && (isAboutPair || query.relation)) {
    throw new Refusal(400, "invalid_query", '"relation", "with" and "without" need "skill": name it.');
  }
  const relation =
    skill === undefined ? undefined : (query.relation ?? (isAboutPair ? "in_context" : "loaded"));
  const failed = relation === "failed" || cause !== undefined;
  const load = {
    trigger,
    version: failed ? undefined : version,
    latencyFrom: query.latency_from ?? (has === "latency" ? 0 : undefined),
    latencyTo: query.latency_to,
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
  const assumed = [...groupBy(scopes, (scope) => history?.knownIn(scope).get(skill))].flatMap(
    ([since, ids]) => (since === undefined ? [] : { scopes: ids, from: period.calendar.startOf(since) }),
  );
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
