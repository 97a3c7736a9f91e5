import type { List } from "@/core/api/common";
import type { SkillRow, SkillsQuery } from "@/core/api/skills";
import type { Params } from "../data/client";
import { usePagedReport, useReport } from "../data/use-report";
import { useReportFilter } from "../filters/use-report-filter";

export const useSkills = (query: Pick<SkillsQuery, "q" | "bundled" | "involved" | "sort" | "order">) =>
  usePagedReport<List<SkillRow>>("/skills", { ...useReportFilter(), ...query, limit: 250 });

export const useTopSkills = (limit: number) =>
  useReport<List<SkillRow>>("/skills", { ...useReportFilter(), sort: "hits", limit });

export const useNamedSkills = (filter: Params | undefined, names: string[]) =>
  useReport<List<SkillRow>>(
    "/skills",
    filter && names.length > 0 ? { ...filter, names: names.join("\n") } : null,
  );
