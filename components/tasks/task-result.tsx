import type { TaskRow } from "@/core/api/tasks";
import { Badge } from "../ui/badge";
import { OUTCOME_LABELS } from "../ui/labels";
import { RatingBadge } from "../ui/rating-badge";
import { Unknown } from "../ui/unknown";

export function TaskResult({ task: { rating, outcome } }: { task: TaskRow }) {
  if (rating) return <RatingBadge rating={rating} />;
  if (!outcome) return <Unknown>not reported</Unknown>;
  if (outcome === "success") return <span className="text-muted">{OUTCOME_LABELS[outcome]}</span>;
  return <Badge tone={outcome === "failure" ? "bad" : "warn"}>{OUTCOME_LABELS[outcome]}</Badge>;
}
