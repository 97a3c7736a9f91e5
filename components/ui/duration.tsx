import type { TaskSelection } from "../filters/use-links";
import { formatDuration } from "./format-numbers";
import { TasksLink } from "./tasks-link";
import { Unknown } from "./unknown";

export function Duration({ ms, tasks }: { ms: number | null; tasks?: TaskSelection }) {
  return ms === null ? <Unknown /> : <TasksLink tasks={tasks}>{formatDuration(ms)}</TasksLink>;
}
