import type { TaskRow } from "@/core/api/tasks";
import { SkillTag, Tags } from "../ui/skill-name";

interface TaskSkillsProps {
  task: Pick<TaskRow, "in_context"> & { loads: { skill: string }[]; failures?: { skill: string }[] };
  most?: number;
}

/** What failed, what was loaded, and what was still in context from an earlier task. */
export function TaskSkills({ task, most = Number.POSITIVE_INFINITY }: TaskSkillsProps) {
  const failed = new Set(task.failures?.map(({ skill }) => skill));
  const loaded = task.loads.map(({ skill }) => skill);
  const names = [...new Set([...failed, ...loaded, ...task.in_context])];
  if (names.length === 0) return <span className="text-muted">None</span>;
  return (
    <Tags>
      {names.slice(0, most).map((name) => {
        const loads = loaded.filter((skill) => skill === name).length;
        const times = loads > 1 ? `×${loads}` : "";
        if (failed.has(name))
          return <SkillTag key={name} name={name} tone="bad" note={`${times} failed`.trim()} />;
        if (loads === 0) return <SkillTag key={name} name={name} tone="outline" note="earlier" />;
        return <SkillTag key={name} name={name} note={times} />;
      })}
      {names.length > most && (
        <span className="self-center px-1 text-muted text-xs">+{names.length - most}</span>
      )}
    </Tags>
  );
}
