import type { List } from "@/core/api/common";
import type { ErrorGroup } from "@/core/api/errors";
import type { SkillRelation, TaskGap, TaskMark, WhatIfEffect } from "@/core/api/tasks";
import { splitSkills } from "@/core/skill-list";
import { LEFT_OUT_WORDS, MEASURE_WORDS } from "../canaries/measure-words";
import { useReport } from "../data/use-report";
import { useWorkspace } from "../data/workspace";
import { useReportFilter } from "../filters/use-report-filter";
import { Chip } from "../ui/chip";
import { formatInstant } from "../ui/format-dates";
import { formatDurationRange, plural } from "../ui/format-numbers";
import { FAILURE_LABELS, TRIGGER_LABELS } from "../ui/labels";
import { type TaskParams, useTaskParams } from "./use-tasks";

const RELATIONS: Record<SkillRelation, string> = {
  loaded: "Loaded",
  offered: "Offered",
  offered_hit: "Offered and loaded",
  name_only: "Offered by name only",
  in_context: "In context",
  failed: "Failed",
  chain: "A chain began with",
};

const MARKS: Record<TaskMark, string> = {
  load: "a load",
  failure: "a failure",
  feedback: "feedback",
  latency: "a timed load",
  usage: "token usage",
  verdict: "a rating or an outcome",
  listing: "a listing",
  peak: "skills of known size in context",
  window: "a known context window",
  name_only: "a dropped description",
  size: "a load of known size",
  unattributed: "an unattributed load",
};

const GAPS: Record<TaskGap, string> = {
  verdict: "a rating or an outcome",
  version: "a known version",
  agent: "an agent's name",
};

const EFFECTS: Record<WhatIfEffect, string> = {
  listed: "Offered any of",
  over_budget: "Over budget, and offered any of",
  restored: "A description returns without",
};

const MEASURE_NAMES = Object.fromEntries([
  ...Object.entries(MEASURE_WORDS).map(([measure, { name }]) => [measure, name]),
  ...Object.entries(LEFT_OUT_WORDS).map(([reason, words]) => [reason, `Left out, ${words}`]),
]);

const COMPARED = ["measure", "baseline", "candidate", "rollout", "arm", "counted"] as const;

function comparedPart({ measure, baseline, candidate, arm, counted, rollout }: TaskParams): string | null {
  if (measure === null) return null;
  const side = { baseline: `baseline ${baseline}`, candidate: `candidate ${candidate}` };
  const parts = [
    arm && nameIn(side, arm),
    counted === "true" && "those that it counts",
    rollout && "during the rollout",
  ];
  return [nameIn(MEASURE_NAMES, measure), ...parts.filter(Boolean)].join(" · ");
}

function relationOf({ relation, neither, offered_version, ...pair }: TaskParams): string {
  if (relation === null && pair.measure !== null) return "Versions of";
  if (relation === null && pair.effect === "restored") return "Gets its description back";
  if (neither === "true") return "Neither";
  const inPair = pair.with !== null || pair.without !== null;
  return nameIn(RELATIONS, relation ?? (offered_version ? "offered" : inPair ? "in_context" : "loaded"));
}

/** A cause in words, from the same report that the number came from. */
function useCause({ cause, skill }: TaskParams): string | null {
  const filter = useReportFilter();
  const errors = useReport<List<ErrorGroup>>("/errors", cause === null ? null : { ...filter, skill });
  const group = errors.data?.items.find((each) => each.cause === cause);
  return group ? (group.message ?? group.path ?? FAILURE_LABELS[group.kind]) : (cause?.slice(0, 8) ?? null);
}

const nameIn = (names: Record<string, string>, key: string) =>
  (Object.hasOwn(names, key) && names[key]) || key;

function latencySpan({ latency_from: from, latency_to: to }: TaskParams): string | null {
  if (from || to !== null) return formatDurationRange(from ?? 0, to);
  return from === null ? null : "reported";
}

/** Says in words which tasks a number led to, and lets each condition go. */
export function TaskChips() {
  const [params, change] = useTaskParams();
  const { time_zone, today } = useWorkspace();
  const { since } = params;
  const chips: [label: string, value: string | null, clears: (keyof TaskParams)[]][] = [
    ["Session", params.session_id, ["session_id"]],
    ["Since", since && (Date.parse(since) ? formatInstant(since, time_zone, today) : since), ["since"]],
    [
      relationOf(params),
      params.skill,
      [
        "skill",
        "relation",
        "version",
        "with",
        "without",
        "neither",
        "offered_version",
        "shadowed",
        ...COMPARED,
      ],
    ],
    ["Measure", comparedPart(params), [...COMPARED]],
    [
      nameIn(EFFECTS, params.effect ?? "listed"),
      params.what_if && splitSkills(params.what_if).join(", "),
      ["what_if", "effect"],
    ],
    ["Version", params.version, ["version"]],
    ["Copy", params.shadowed === "true" ? "one that should have lost" : null, ["shadowed"]],
    ["Offered version", params.offered_version, ["offered_version"]],
    [params.neither === "true" ? "Nor" : "Together with", params.with, ["with", "neither"]],
    ["Without", params.without, ["without"]],
    ["Trigger", params.trigger && nameIn(TRIGGER_LABELS, params.trigger), ["trigger"]],
    ["Load latency", latencySpan(params), ["latency_from", "latency_to"]],
    ["Cause", useCause(params), ["cause"]],
    ["Source", params.source, ["source"]],
    ["Chosen", params.ids && plural(params.ids.split(",").length, "task"), ["ids"]],
    ["Lacks", params.lacks && nameIn(GAPS, params.lacks), ["lacks"]],
    ["Has", params.has && nameIn(MARKS, params.has), ["has"]],
    ["Went badly", params.went_badly && (params.went_badly === "true" ? "yes" : "no"), ["went_badly"]],
  ];
  return chips.map(
    ([label, value, clears]) =>
      value && (
        <Chip
          key={label}
          label={label}
          value={value}
          onRemove={() => change(Object.fromEntries(clears.map((key) => [key, null])))}
        />
      ),
  );
}
