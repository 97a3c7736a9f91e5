import type { SkillRow } from "@/core/api/skills";
import { Badge } from "../ui/badge";

/** Why a skill may be quiet, whatever its traffic. */
export function SkillMarks({ skill }: { skill: Pick<SkillRow, "catalog" | "manual_only"> }) {
  return (
    <>
      {skill.catalog === "removed" && <Badge>Removed</Badge>}
      {skill.manual_only && <Badge>Manual only</Badge>}
    </>
  );
}
