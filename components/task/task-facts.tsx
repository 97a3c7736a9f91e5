import type { TaskDetail } from "@/core/api/tasks";
import { withParams } from "../data/client";
import { TaskResult } from "../tasks/task-result";
import { TaskSkills } from "../tasks/task-skills";
import { Duration } from "../ui/duration";
import { Fact, Facts } from "../ui/facts";
import { formatCount } from "../ui/format-numbers";
import { Link } from "../ui/link";
import { Panel } from "../ui/panel";
import { Unknown } from "../ui/unknown";
import { threadName } from "./thread-name";

const USAGE = {
  model_calls: "Model calls",
  input_tokens: "Input tokens",
  cached_tokens: "Of those, cached",
  output_tokens: "Output tokens",
  context_window: "Context window",
} as const;

const reported = (text: string | null) => text || <Unknown>not reported</Unknown>;

export function TaskFacts({ task }: { task: TaskDetail }) {
  const threads = task.threads.filter(
    (thread) => thread.model_calls !== null || thread.input_tokens !== null,
  );
  return (
    <div className="grid min-w-0 gap-4">
      <Panel title="Skills" term="in_context">
        <div className="px-4 pb-4">
          <TaskSkills task={task} />
        </div>
      </Panel>
      <Panel title="Details">
        <Facts>
          <Fact label="Result">
            <TaskResult task={task} />
          </Fact>
          <Fact label="Duration">
            <Duration ms={task.duration_ms} />
          </Fact>
          <Fact label="Agent">{reported([task.agent, task.agent_version].filter(Boolean).join(" "))}</Fact>
          <Fact label="Model">{reported(task.model)}</Fact>
          <Fact label="Project">{reported(task.project)}</Fact>
          <Fact label="User">
            {reported([task.user, task.automated && "(automated)"].filter(Boolean).join(" "))}
          </Fact>
          <Fact label="Session">
            <Link
              href={withParams("/tasks", { session_id: task.session_id })}
              className="drill font-mono text-xs"
            >
              {task.session_id}
            </Link>
          </Fact>
          <Fact label="Task">
            <span className="font-mono text-xs">{task.task_id}</span>
          </Fact>
          {threads.length === 0 && (
            <Fact label="Usage">
              <Unknown />
            </Fact>
          )}
        </Facts>
      </Panel>
      {threads.map((thread) => (
        <Panel
          key={thread.thread_id ?? ""}
          title={
            thread.thread_id === null
              ? "Usage"
              : `Usage of ${threadName(task, thread.thread_id).toLowerCase()}`
          }
        >
          <Facts>
            {(Object.keys(USAGE) as (keyof typeof USAGE)[]).map((key) => (
              <Fact key={key} label={USAGE[key]}>
                {thread[key] === null ? <Unknown /> : formatCount(thread[key])}
              </Fact>
            ))}
          </Facts>
        </Panel>
      ))}
    </div>
  );
}
