import type { List } from "@/core/api/common";
import type { SkillRow } from "@/core/api/skills";
import { useReport } from "../data/use-report";

/** Completions for a field that takes a skill's name. */
export function SkillOptions({ id, typed }: { id: string; typed: string }) {
  const matches = useReport<List<SkillRow>>("/skills", typed ? { q: typed, limit: 50 } : null);
  return (
    <datalist id={id}>
      {matches.data?.items.map((skill) => (
        <option key={skill.name} value={skill.name} />
      ))}
    </datalist>
  );
}
