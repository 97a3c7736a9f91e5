import { useQueries } from "@tanstack/react-query";
import { type inferParserType, parseAsFloat, parseAsString, useQueryStates } from "nuqs";
import type { List } from "@/core/api/common";
import type { TaskRow } from "@/core/api/tasks";
import { reportQuery, usePagedReport } from "../data/use-report";
import { parseAsFlag } from "../filters/url-filters";
import { useReportFilter } from "../filters/use-report-filter";

// Words are passed on unchecked: the API names a wrong one, where dropping it would list the wrong tasks.
const PARAMS = {
  session_id: parseAsString,
  since: parseAsString,
  skill: parseAsString,
  relation: parseAsString,
  trigger: parseAsString,
  version: parseAsString,
  latency_from: parseAsFloat,
  latency_to: parseAsFloat,
  with: parseAsString,
  without: parseAsString,
  neither: parseAsFlag,
  offered_version: parseAsString,
  source: parseAsString,
  ids: parseAsString,
  lacks: parseAsString,
  cause: parseAsString,
  has: parseAsString,
  went_badly: parseAsFlag,
  shadowed: parseAsFlag,
  what_if: parseAsString,
  effect: parseAsString,
  measure: parseAsString,
  baseline: parseAsString,
  candidate: parseAsString,
  rollout: parseAsString,
  arm: parseAsString,
  counted: parseAsFlag,
  q: parseAsString.withOptions({ history: "replace" }),
};

export type TaskParams = inferParserType<typeof PARAMS>;

export const useTaskParams = () => useQueryStates(PARAMS, { history: "push" });

function useConditions(params: TaskParams) {
  const filter = useReportFilter();
  const wholeSession = params.session_id ? { from: null, to: null } : {};
  return { ...filter, ...wholeSession, ...params };
}

export const useTasks = (params: TaskParams) =>
  usePagedReport<List<TaskRow>>("/tasks", { ...useConditions(params), limit: 100 });

/** The words that find tasks when searched for alone, under the same conditions. The rarest comes first. */
export function useWordSearches(params: TaskParams, words: string[]) {
  const conditions = useConditions(params);
  const answers = useQueries({
    queries: words.map((q) => reportQuery<List<TaskRow>>("/tasks", { ...conditions, q, limit: 1 })),
  });
  // All at once, so that no button moves from under the pointer.
  if (answers.some(({ isPending }) => isPending)) return [];
  return words
    .map((word, index) => ({ word, tasks: answers[index]?.data?.total ?? 0 }))
    .filter(({ tasks }) => tasks > 0)
    .sort((a, b) => a.tasks - b.tasks);
}
