import { useQueryState } from "nuqs";
import type { TaskDetail } from "@/core/api/tasks";
import { useReport } from "../data/use-report";

export function useTask(id: string) {
  const [session_id] = useQueryState("session_id");
  return useReport<TaskDetail>(`/tasks/${encodeURIComponent(id)}`, { session_id });
}
