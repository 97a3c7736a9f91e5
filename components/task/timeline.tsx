import clsx from "clsx";
import type { TaskDetail } from "@/core/api/tasks";
import { useWorkspace } from "../data/workspace";
import { Badge, TONES } from "../ui/badge";
import { formatClock } from "../ui/format-dates";
import { stepsOf } from "./steps";
import { threadName } from "./thread-name";

export function Timeline({ task }: { task: TaskDetail }) {
  const { time_zone } = useWorkspace();
  return (
    <ol className="px-4 pt-1 pb-1">
      {stepsOf(task).map(({ icon: Icon, tone = "neutral", time, thread_id, title, body }, position) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: steps have no ids, and two can be alike
        <li key={position} className="group flex gap-3">
          <div className="flex flex-col items-center">
            <span className={clsx("grid size-7 place-items-center rounded-full", TONES[tone])}>
              <Icon aria-hidden className="size-3.5" />
            </span>
            <span className="my-1 w-px flex-1 bg-line group-last:hidden" />
          </div>
          <div className="grid min-w-0 flex-1 grid-cols-1 content-start gap-1.5 pt-1 pb-5">
            <div className="flex items-baseline justify-between gap-3">
              <p className="wrap-anywhere font-medium">
                {title}{" "}
                {thread_id && (
                  <span title={thread_id} className="ml-1">
                    <Badge>{threadName(task, thread_id)}</Badge>
                  </span>
                )}
              </p>
              {time && (
                <time dateTime={time} className="text-muted text-xs tabular-nums">
                  {formatClock(time, time_zone)}
                </time>
              )}
            </div>
            {body}
          </div>
        </li>
      ))}
    </ol>
  );
}
