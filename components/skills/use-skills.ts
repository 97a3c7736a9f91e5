import type { List } from "@/core/api/common";
import type { SkillRow, SkillsQuery } from "@/core/api/skills";
import type { Params } from "../data/client";
import { usePagedReport, useReport } from "../data/use-report";
import { useReportFilter } from "../filters/use-report-filter";

export const useSkills = (query: Pick<SkillsQuery, "q" | "sort" | "order">) =>
  usePagedReport<List<SkillRow>>("/skills", { ...useReportFilter(), ...query, limit: 250 });

export const useTopSkills = (filter: Params | undefined, limit: number) =>
  useReport<List<SkillRow>>("/skills", filter ? { ...filter, sort: "hits", limit } : null);
