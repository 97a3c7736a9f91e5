import type { FeedbackStatus } from "@/core/api/feedback";

export const STATUS_LABELS: Record<FeedbackStatus, string> = {
  open: "Open",
  promoted: "Promoted",
  dismissed: "Dismissed",
};
