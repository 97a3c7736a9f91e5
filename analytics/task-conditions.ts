import type { TasksQuery } from "@/core/api/tasks";
import { groupBy } from "@/core/collections";
import type { ListingEntry } from "@/core/events";
import { Refusal } from "@/core/refusal";
import { UNKNOWN } from "@/core/rollups";
import { searchWords } from "@/core/search-words";
import { splitSkills } from "@/core/skill-list";
import { getContextsNaming } from "@/db/queries/contexts";
import { listingIdsOf, listingsHiding, listingsWith } from "@/db/queries/listing-sums";
import type { TaskConditions } from "@/db/queries/task-conditions";
import { unlistedTasks } from "./assumed-offers";
import { comparedTasks } from "./canaries/compared-tasks";
import { whatIfListings } from "./context/what-if";
import type { Period } from "./period";
import { getLosingCopies } from "./shadowing";
import { getSkillHistory } from "./skill-history";

/** Turns a drill-down into conditions that select exactly the tasks behind the number. */
export function taskConditions(period: Period, query: TasksQuery): TaskConditions {
  const { skill, trigger, cause, has, lacks, source } = query;
  const version = lacks === "version" ? null : query.version;
  const isAboutPair = query.with !== undefined || query.without !== undefined;
  refuseIncomplete(query, isAboutPair);
  const usualRelation =
    query.offered_version !== undefined ? "offered" : isAboutPair ? "in_context" : "loaded";
  // In a comparison or a what-if, `skill` is the subject, and says nothing of what the task loaded.
  const isSubject = query.measure !== undefined || query.effect === "restored";
  const relation =
    skill === undefined ? undefined : (query.relation ?? (isSubject ? undefined : usualRelation));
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
    since: query.since === undefined ? undefined : Date.parse(query.since),
    load: loaded ? { skill, ...load } : undefined,
    failure: failed ? { skill, cause, version } : has === "failure" ? {} : undefined,
    offer:
      skill !== undefined && (OFFERS.includes(relation) || query.offered_version !== undefined)
        ? offersOf(period, skill, relation === "name_only", query.offered_version)
        : undefined,
    contexts:
      skill !== undefined && (relation === "in_context" || isAboutPair)
        ? contextsOf(period, skill, query)
        : undefined,
    keys: query.ids?.split(","),
    rows: query.measure && comparedTasks(period, query, query.measure),
    scopes:
      lacks === "agent"
        ? period.tables.scopes.all().flatMap(({ id, agent }) => (agent === UNKNOWN ? id : []))
        : undefined,
    channel: source,
    reportedLoad:
      has === "size" || (source !== undefined && (has === "load" || has === "latency"))
        ? { channel: source, field: LOAD_FIELDS[has] }
        : undefined,
    hasListing: has === "listing",
    listings: listingsOf(period, query),
    fact: has === "peak" ? "$.peak" : has === "window" ? "$.peak.share" : undefined,
    chainOf: relation === "chain" ? skill : undefined,
    hasUnattributed: has === "unattributed",
    words: searchWords(query.q ?? ""),
    hasFeedback: has === "feedback",
    hasUsage: has === "usage",
    isJudged: has === "verdict" ? true : lacks === "verdict" ? false : undefined,
    wentBadly: query.went_badly,
  };
}

const OFFERS: readonly unknown[] = ["offered", "offered_hit", "name_only"];
const LOAD_FIELDS = { load: "skill", latency: "latencyMs", size: "tokens" } as const;

function refuseIncomplete(query: TasksQuery, isAboutPair: boolean): void {
  const needsSkill = isAboutPair || query.relation || query.shadowed || query.offered_version !== undefined;
  if (needsSkill && query.skill === undefined) {
    throw new Refusal(
      400,
      "invalid_query",
      '"relation", "with", "without", "offered_version" and "shadowed" need "skill": name it.',
    );
  }
  if (query.effect && query.what_if === undefined)
    throw new Refusal(400, "invalid_query", '"effect" needs "what_if": name the skills to leave out.');
  const { baseline, candidate, rollout, arm, counted } = query;
  if (!query.measure && [baseline, candidate, rollout, arm, counted].some((value) => value !== undefined)) {
    throw new Refusal(
      400,
      "invalid_query",
      '"baseline", "candidate", "rollout", "arm" and "counted" need "measure": name it.',
    );
  }
  if (query.neither && query.with === undefined)
    throw new Refusal(400, "invalid_query", '"neither" needs "skill" and "with": name both.');
}

function offersOf(
  period: Period,
  skill: string,
  onlyBareNames: boolean,
  version?: string,
): TaskConditions["offer"] {
  const isTheEntry = (entry: ListingEntry) =>
    entry.name === skill && entry.version === (version ?? entry.version);
  const listings = (onlyBareNames ? listingsHiding : listingsWith)(
    period.tables,
    listingIdsOf(period.totals),
    isTheEntry,
  );

  const scopes =
    onlyBareNames || version !== undefined ? [] : [...new Set(unlistedTasks(period).map((row) => row.scope))];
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

function listingsOf(period: Period, { has, what_if, effect = "listed", skill }: TasksQuery) {
  const ids = what_if === undefined ? undefined : whatIfListings(period, splitSkills(what_if), effect, skill);
  return has === "name_only" ? listingsHiding(period.tables, ids ?? listingIdsOf(period.totals)) : ids;
}

function contextsOf({ tables }: Period, skill: string, query: TasksQuery): TaskConditions["contexts"] {
  const { with: other = skill, without, neither = false } = query;
  const ids = getContextsNaming(tables, neither ? "any" : "all", [skill, other]).flatMap(({ id, sets }) => {
    const has = (...skills: string[]) => sets.some((set) => skills.every((name) => set.includes(name)));
    const fits = neither
      ? has(skill) || has(other)
      : has(skill, other) && !(without !== undefined && has(without));
    return fits ? id : [];
  });
  return { ids, excluded: neither };
}
