"use client";

import { useQueryState } from "nuqs";
import type { TaskRow } from "@/core/api/tasks";
import { ReportPage } from "../shell/report-page";
import type { Column } from "../ui/data-table";
import { Duration } from "../ui/duration";
import { plural } from "../ui/format-numbers";
import { CsvLink } from "../ui/link";
import { ListTable } from "../ui/list-table";
import { Toolbar, Total } from "../ui/panel";
import { SearchBox } from "../ui/search-box";
import { Segmented } from "../ui/segmented";
import { Instant } from "../ui/time";
import { NoTaskFound } from "./no-task-found";
import { SkillHint } from "./skill-hint";
import { TaskChips } from "./task-chips";
import { TaskResult } from "./task-result";
import { TaskSkills } from "./task-skills";
import { TaskTitle } from "./task-title";
import { useTaskParams, useTasks } from "./use-tasks";

const COLUMNS: Column<TaskRow>[] = [
  {
    header: "Request",
    width: 260,
    grows: true,
    cell: (task) => (
      <>
        <FoundTitle task={task} />
        <p className="truncate text-muted text-xs">
          {[task.automated && "Automated", task.project, task.user, task.agent].filter(Boolean).join(" · ")}
        </p>
      </>
    ),
  },
  {
    header: "Skills",
    term: "in_context",
    width: 260,
    grows: true,
    cell: (task) => <TaskSkills task={task} most={3} />,
  },
  { header: "Result", term: "went_badly", width: 124, cell: (task) => <TaskResult task={task} /> },
  { header: "Duration", width: 104, numeric: true, cell: (task) => <Duration ms={task.duration_ms} /> },
  { header: "Started", width: 156, numeric: true, cell: (task) => <Instant value={task.started_at} /> },
];

const VIEWS = [
  { value: "all", label: "All", has: null, went_badly: null },
  { value: "load", label: "Loaded", has: "load", went_badly: null },
  { value: "failure", label: "Failures", has: "failure", went_badly: null },
  { value: "feedback", label: "Rated", has: "feedback", went_badly: null },
  { value: "bad", label: "Went badly", has: null, went_badly: "true" },
] as const;

export function TasksPage() {
  const [{ session_id }] = useTaskParams();
  return (
    <ReportPage
      title="Tasks"
      lead={
        session_id
          ? "Every task of one session, whatever its date."
          : "Each request, and the skills that were in context for it."
      }
      timeless={!!session_id}
      chips={<TaskChips />}
    >
      <Tasks />
    </ReportPage>
  );
}

function Tasks() {
  const [params, change] = useTaskParams();
  const tasks = useTasks(params);
  const view = VIEWS.find(({ has, went_badly }) => has === params.has && went_badly === params.went_badly);

  function show(value: string) {
    const chosen = VIEWS.find((each) => each.value === value);
    if (chosen) change({ has: chosen.has, went_badly: chosen.went_badly });
  }

  return (
    <>
      <Toolbar
        end={
          <>
            <Total>{tasks.data && plural(tasks.data.total, "task")}</Total>
            <CsvLink href={tasks.csv} of="tasks" />
          </>
        }
      >
        <SearchBox
          label="Search prompts and replies"
          value={params.q ?? ""}
          onChange={(q) => change({ q: q || null })}
        />
        <Segmented label="Show" value={view?.value ?? null} options={[...VIEWS]} onChange={show} />
      </Toolbar>
      <SkillHint />
      <div className="card">
        <ListTable
          label="Tasks"
          report={tasks}
          columns={COLUMNS}
          rowKey={(task) => JSON.stringify([task.session_id, task.task_id])}
          empty={<NoTaskFound isOutdated={tasks.outdated} />}
        />
      </div>
    </>
  );
}

function FoundTitle({ task }: { task: TaskRow }) {
  const [q] = useQueryState("q");
  return <TaskTitle task={task} q={q ?? undefined} />;
}
