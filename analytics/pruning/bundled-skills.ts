import type { List, Paging } from "@/core/api/common";
import type { BundledSkill } from "@/core/api/prune";
import { compareText } from "@/core/collections";
import { pageOf } from "../paging";
import { ALL_TIME, openPeriod, type Period, type ReportContext } from "../period";
import { getSkillHistory, type SkillHistory } from "../skill-history";
import { bundlersOf, hasOwnCopy } from "./bundled";

export function bundledSkills(period: Period, history: SkillHistory): BundledSkill[] {
  const { skills } = period.tables.catalog.current();
  return [...bundlersOf(period, history)]
    .filter(([skill]) => !hasOwnCopy(skills.get(skill)))
    .map(([skill, agents]) => ({ skill, agents: [...agents].filter(Boolean).sort(compareText) }))
    .sort((a, b) => compareText(a.skill, b.skill));
}

export function getBundledSkills(context: ReportContext, query: Paging): List<BundledSkill> {
  const ever = openPeriod(context, ALL_TIME);
  return pageOf(bundledSkills(ever, getSkillHistory(ever)), query);
}
