"use client";

import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import type { TaskDetail } from "@/core/api/tasks";
import { useWorkspace } from "../data/workspace";
import { useLinks } from "../filters/use-links";
import { PageHeader } from "../shell/page-header";
import { Button, buttonStyle } from "../ui/button";
import { Link } from "../ui/link";
import { Loaded } from "../ui/loaded";
import { Panel } from "../ui/panel";
import { Instant } from "../ui/time";
import { RulesPanel } from "./rules-panel";
import { TaskFacts } from "./task-facts";
import { Timeline } from "./timeline";
import { useTask } from "./use-task";

export function TaskPage({ id }: { id: string }) {
  const report = useTask(id);
  const { time_zone } = useWorkspace();
  const task = report.data;
  return (
    <>
      <PageHeader
        parent={{ name: "Tasks", path: "/tasks" }}
        title={task ? <Instant value={task.started_at} /> : "Task"}
        lead="What the agent had in context, and how it got there."
        actions={
          task && (
            <>
              <Neighbour task={task} id={task.previous_task_id}>
                <ChevronLeft aria-hidden /> Earlier in session
              </Neighbour>
              <Neighbour task={task} id={task.next_task_id}>
                Later in session <ChevronRight aria-hidden />
              </Neighbour>
            </>
          )
        }
      />
      <Loaded report={report} height={420}>
        {(data) => (
          <div className="grid items-start gap-4 xl:grid-cols-[1fr_22rem]">
            <div className="grid min-w-0 grid-cols-1 gap-4">
              <Panel title="Timeline" note={`Times in ${time_zone}`}>
                <Timeline task={data} />
              </Panel>
              {data.in_context.length > 0 && <RulesPanel task={data} />}
            </div>
            <TaskFacts task={data} />
          </div>
        )}
      </Loaded>
    </>
  );
}

function Neighbour({ task, id, children }: { task: TaskDetail; id: string | null; children: ReactNode }) {
  const links = useLinks();
  if (id === null) return <Button disabled>{children}</Button>;
  return (
    <Link href={links.task(id, task.session_id)} className={buttonStyle()}>
      {children}
    </Link>
  );
}
