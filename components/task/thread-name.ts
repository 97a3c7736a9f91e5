import type { TaskDetail } from "@/core/api/tasks";

/** Thread ids are opaque, so a task's side threads go by number. */
export function threadName(task: TaskDetail, id: string): string {
  const others = task.threads.filter((thread) => thread.thread_id !== null);
  return others.length > 1
    ? `Subagent ${others.findIndex((thread) => thread.thread_id === id) + 1}`
    : "Subagent";
}
