import type { FindingRow } from "@/core/api/catalog";
import type { List } from "@/core/api/common";
import type { Severity } from "@/core/api/scanned-skill";
import { usePagedReport } from "../data/use-report";

export const useFindings = (query: { skill?: string; severity?: Severity | null }) =>
  usePagedReport<List<FindingRow>>("/findings", { ...query, limit: 250 });
