import type { FeedbackStatus } from "@/core/api/feedback";
import type { Suspicion, TriageLabel } from "@/core/triage-labels";

export const STATUS_LABELS: Record<FeedbackStatus, string> = {
  open: "Open",
  promoted: "Promoted",
  dismissed: "Dismissed",
};

export const LABEL_MEANINGS: Record<TriageLabel, string> = {
  missed: "A skill should have loaded. The case says that it must",
  wrong: "A skill should not have loaded. The case says that it must not",
  swapped: "One skill was needed rather than another. The case says both",
  bad_result: "The right skill, but a bad or outdated result. The case checks the answer",
  clash: "Two skills got in each other’s way. The case’s page has the command that runs each alone, and both",
  no_skill: "No skill covers this. It joins the backlog of skills to write",
  not_skills: "Nothing to do with skills, or rated by accident. It is closed",
  good: "It went well. The case guards what loaded",
};

export const describeSuspicion = (kind: Suspicion["kind"], skill: string | null): string =>
  kind === "typed_after"
    ? `Typed /${skill} right after this task`
    : `Interrupted right after ${skill} loaded`;
