import type { TriageItem } from "@/core/api/triage";
import type { CaseContent } from "@/core/eval-case";
import { bareName } from "@/core/skill-names";
import { blameOf, draftCase, findGap, type Gap, likelyBlame, NO_EXPECTATION } from "@/core/triage-case";
import { makesCase, type TriageLabel } from "@/core/triage-labels";

/** A label that is being edited before it is saved. */
export interface Draft {
  label: TriageLabel;
  content: CaseContent;
  /** Becomes a rubric. */
  expectation: string;
  wanted: string;
}

export const firstDraft = (item: TriageItem, label: TriageLabel): Draft => ({
  label,
  content:
    (item.label === label && item.case) || draftCase(likelyBlame(label, item.clues), item.clues, item.case),
  expectation: "",
  wanted: item.wanted ?? "",
});

export function caseOfDraft({ content, expectation }: Draft): CaseContent {
  const text = expectation.trim();
  return text ? { ...content, checks: [...content.checks, { type: "rubric", text }] } : content;
}

/** The server also takes a clash with no check, as evidence against the pair. But no run could judge its case. */
export function gapOf(label: TriageLabel, content: CaseContent, { clues }: TriageItem): Gap | undefined {
  const isUnjudged = label === "clash" && content.checks.length === 0;
  return findGap(label, content, clues) ?? (isUnjudged ? NO_EXPECTATION : undefined);
}

/** Whether one key may save it. What is left of a request that began with a skill's name needs a look. */
export function isReady(item: TriageItem, label: TriageLabel): boolean {
  if (item.label === label) return false;
  if (!makesCase(label)) return true;
  return !item.clues.typed_skill && !gapOf(label, firstDraft(item, label).content, item);
}

/** What the label's key will do, in a few words. */
export function previewOf(item: TriageItem, label: TriageLabel): string {
  if (!makesCase(label)) return label === "no_skill" ? "to the backlog" : "no case";
  const { content } = firstDraft(item, label);
  const { needed, blamed } = blameOf(label, content);
  if (item.label !== label && !isReady(item, label)) return "asks first…";
  const short = (skill: string) => shortName(skill, [...item.clues.in_context, ...needed, ...blamed]);
  if (label === "clash") return blamed.map(short).join(" + ");
  return (
    [...needed.map(short), ...blamed.map((skill) => `not ${short(skill)}`)].join(", ") || "loads nothing"
  );
}

/** A plugin's name alone would fill the button, so it stays only where it tells two skills apart. */
export const shortName = (skill: string, beside: string[]): string =>
  beside.some((other) => other !== skill && bareName(other) === bareName(skill)) ? skill : bareName(skill);

/** The label to start editing from. */
export function likelyLabel({ label, rating, clues }: TriageItem): TriageLabel {
  if (label) return label;
  if (rating === "good") return "good";
  if (clues.loaded.length === 0) return "missed";
  return clues.lacking.length > 0 ? "swapped" : "bad_result";
}
