import type { List } from "@/core/api/common";
import type { FeedbackQueue } from "@/core/api/feedback";
import type { PairsReport } from "@/core/api/pairs";
import type { SkillDetail, VersionRow } from "@/core/api/skills";
import type { Params } from "../data/client";
import { useReport } from "../data/use-report";
import { useReportFilter } from "../filters/use-report-filter";

export const useSkill = (name: string, filter: Params | undefined) =>
  useReport<SkillDetail>(`/skills/${encodeURIComponent(name)}`, filter ?? null);

export const useVersions = (skill: string) =>
  useReport<List<VersionRow>>("/versions", { ...useReportFilter(), skill, limit: 20 });

export const useCompanions = (skill: string) =>
  useReport<PairsReport>("/pairs", { ...useReportFilter(), skill, limit: 5 });

export const useSkillFeedback = (skill: string) =>
  useReport<FeedbackQueue>("/feedback", { ...useReportFilter(), skill, limit: 5 });
