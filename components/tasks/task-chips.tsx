import type { SkillRelation, TaskMark } from "@/core/api/tasks";
import { Chip } from "../ui/chip";
import { formatDurationRange } from "../ui/format-numbers";
import { TRIGGER_LABELS } from "../ui/labels";
import { type TaskParams, useTaskParams } from "./use-tasks";

const RELATIONS: Record<SkillRelation, string> = {
  loaded: "Loaded",
  offered: "Offered",
  offered_hit: "Offered and loaded",
  name_only: "Offered by name only",
  in_context: "In context",
  failed: "Failed",
};

const MARKS: Record<TaskMark, string> = {
  load: "a load",
  failure: "a failure",
  feedback: "feedback",
  latency: "a timed load",
  usage: "token usage",
  verdict: "a rating or an outcome",
};

const nameIn = (names: Record<string, string>, key: string) =>
  (Object.hasOwn(names, key) && names[key]) || key;

function latencySpan({ latency_from: from, latency_to: to }: TaskParams): string | null {
  if (from || to !== null) return formatDurationRange(from ?? 0, to);
  return from === null ? null : "reported";
}

/** Says in words which tasks a number led to, and lets each condition go. */
export function TaskChips() {
  const [params, change] = useTaskParams();
  const chips: [label: string, value: string | null, clears: (keyof TaskParams)[]][] = [
    ["Session", params.session_id, ["session_id"]],
    [
      nameIn(RELATIONS, params.relation ?? "loaded"),
      params.skill,
      ["skill", "relation", "version", "with", "without", "shadowed"],
    ],
    ["Version", params.version, ["version"]],
    ["Copy", params.shadowed === "true" ? "one that should have lost" : null, ["shadowed"]],
    ["Together with", params.with, ["with"]],
    ["Without", params.without, ["without"]],
    ["Trigger", params.trigger && nameIn(TRIGGER_LABELS, params.trigger), ["trigger"]],
    ["Load latency", latencySpan(params), ["latency_from", "latency_to"]],
    ["Cause", params.cause?.slice(0, 8) ?? null, ["cause"]],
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
