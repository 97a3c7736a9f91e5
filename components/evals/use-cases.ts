import { toast } from "sonner";
import type { EvalCase } from "@/core/api/cases";
import type { List } from "@/core/api/common";
import { usePagedReport } from "../data/use-report";
import { useWrite } from "../data/use-write";
import { deleteCase, promote } from "../feedback/decisions";

export const useCases = () => usePagedReport<List<EvalCase>>("/cases", { limit: 100 });

export function useRemoveCase() {
  const write = useWrite();
  return ({ id, feedback_id, prompt, expected_skills, forbidden_skills }: EvalCase) =>
    write(async () => {
      await deleteCase(id);
      if (!feedback_id) return toast("Case removed");
      const restore = () => write(() => promote(feedback_id, { prompt, expected_skills, forbidden_skills }));
      return toast("Case removed; its feedback is open again", {
        action: { label: "Undo", onClick: restore },
      });
    });
}
