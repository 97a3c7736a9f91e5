import type { List, Paging } from "@/core/api/common";
import type { BundledSkill } from "@/core/api/prune";
import { compareText } from "@/core/collections";
import { pageOf } from "../paging";
import { ALL_TIME, openPeriod, type ReportContext } from "../period";
import { getSkillHistory } from "../skill-history";
import { bundlersOf, hasOwnCopy } from "./bundled";

export function bundledSkills(context: ReportContext): BundledSkill[] {
  const ever = openPeriod(context, ALL_TIME);
  const { skills } = context.tables.catalog.current();
  return [...bundlersOf(ever, getSkillHistory(ever))]
    .filter(([skill]) => !hasOwnCopy(skills.get(skill)))
    .map(([skill, agents]) => ({ skill, agents: [...agents].filter(Boolean).sort(compareText) }))
    .sort((a, b) => compareText(a.skill, b.skill));
}

export const getBundledSkills = (context: ReportContext, query: Paging): List<BundledSkill> =>
  pageOf(bundledSkills(context), query);
