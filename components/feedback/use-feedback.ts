import type { FeedbackQuery, FeedbackQueue } from "@/core/api/feedback";
import { usePagedReport } from "../data/use-report";
import { useReportFilter } from "../filters/use-report-filter";

export const useFeedback = (query: Pick<FeedbackQuery, "status" | "rating" | "skill">) =>
  usePagedReport<FeedbackQueue>("/feedback", { ...useReportFilter(), ...query, limit: 50 });
