import { ThumbsDown, ThumbsUp } from "lucide-react";
import type { Rating } from "@/core/events";
import { Badge } from "./badge";

export function RatingBadge({ rating }: { rating: Rating }) {
  return (
    <Badge tone={rating} icon={rating === "good" ? ThumbsUp : ThumbsDown}>
      Rated {rating}
    </Badge>
  );
}
