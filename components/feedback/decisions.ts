import type { EvalCase } from "@/core/api/cases";
import { write } from "../data/client";

export type CaseDraft = Pick<EvalCase, "prompt" | "expected_skills" | "forbidden_skills">;

export const promote = (feedbackId: string, draft: CaseDraft) =>
  write<EvalCase>("POST", `/feedback/${encodeURIComponent(feedbackId)}/promote`, draft);

export const setStatus = (feedbackId: string, status: "open" | "dismissed") =>
  write<unknown>("POST", `/feedback/${encodeURIComponent(feedbackId)}/status`, { status });

/** Also reopens the feedback that the case came from. */
export const deleteCase = (caseId: string) =>
  write<unknown>("DELETE", `/cases/${encodeURIComponent(caseId)}`);
