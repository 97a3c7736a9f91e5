import { toast } from "sonner";
import type { CaseList, CasesQuery, EvalCase } from "@/core/api/cases";
import { contentOf } from "@/core/eval-case";
import { write } from "../data/client";
import { usePagedReport } from "../data/use-report";
import { useWrite } from "../data/use-write";
import { casePath } from "./addresses";

export const useCases = (query: CasesQuery) => usePagedReport<CaseList>("/cases", { ...query, limit: 100 });

async function restore(removed: EvalCase) {
  const { id, feedback_id, prompt, expected_skills, forbidden_skills } = removed;
  if (!feedback_id) return write("POST", "/cases", { id, ...contentOf(removed) });
  const promotion = { prompt, expected_skills, forbidden_skills };
  const promoted = await write<EvalCase>(
    "POST",
    `/feedback/${encodeURIComponent(feedback_id)}/promote`,
    promotion,
  );
  return write("POST", casePath(promoted.id), contentOf(removed));
}

export function useRemoveCase() {
  const { run } = useWrite();
  return (id: string) =>
    run(async () => {
      const removed = await write<EvalCase>("DELETE", casePath(id));
      toast(removed.feedback_id ? "Case removed; its feedback is open again" : "Case removed", {
        description: removed.prompt,
        classNames: { content: "min-w-0", description: "truncate text-muted text-xs" },
        action: { label: "Undo", onClick: () => run(() => restore(removed)) },
      });
    });
}
