import { impliedSkills } from "@/analytics/feedback";
import type { EvalCase } from "@/core/api/cases";
import type { Promotion } from "@/core/api/feedback";
import { digest } from "@/core/digest";
import { Refusal } from "@/core/refusal";
import type { Decider } from "@/db/decision-store";
import type { Store } from "@/db/store";
import { requireFeedback } from "./triage";

/** Makes a feedback item's case. Promoting again changes the fields that are given, and keeps the rest. */
export const promoteFeedback = (
  store: Store,
  id: string,
  given: Promotion,
  decider: Decider,
): Promise<EvalCase> =>
  store.write((tables) => {
    const found = requireFeedback(tables, id);
    const existing = tables.decisions.caseOfFeedback(id);
    const known = existing?.prompt ?? tables.events.reportAt<"task.started">(found.task.promptRow)?.prompt;
    const prompt = [given.prompt, known].find((text) => text?.trim());
    if (!prompt) {
      throw new Refusal(
        422,
        "prompt_needed",
        'The task\'s prompt was not sent, and a case needs one: give "prompt".',
      );
    }

    const forbidden = new Set(
      given.forbidden_skills ??
        existing?.forbidden_skills.filter((skill) => !given.expected_skills?.includes(skill)),
    );
    const expected = new Set(
      given.expected_skills ??
        (existing?.expected_skills ?? impliedSkills(found)).filter((skill) => !forbidden.has(skill)),
    );
    const both = [...expected].find((skill) => forbidden.has(skill));
    if (both)
      throw new Refusal(422, "contradictory_case", `"${both}" is both expected and forbidden: choose one.`);

    tables.decisions.setStatus(id, "promoted", decider);
    return tables.decisions.saveCase({
      id: existing?.id ?? `case-${digest(id, 16)}`,
      prompt,
      expectedSkills: [...expected],
      forbiddenSkills: [...forbidden],
      feedbackId: id,
      taskId: found.task.key,
      sessionId: found.sessionName,
      createdAt: decider.now,
      createdBy: decider.actor,
    });
  });

/** Its feedback goes back into the queue. */
export const deleteCase = (store: Store, id: string, decider: Decider): Promise<EvalCase> =>
  store.write(({ decisions }) => {
    const removed = decisions.removeCase(id);
    if (!removed) throw new Refusal(404, "not_found", "No case has that id.");
    if (removed.feedback_id) decisions.setStatus(removed.feedback_id, "open", decider);
    return removed;
  });
