import { useQueryState } from "nuqs";
import { Chip } from "../ui/chip";

/** For the pages that a skill's page links to. */
export function useSkillFilter() {
  const [skill, setSkill] = useQueryState("skill", { history: "push" });
  const chip = skill ? <Chip label="Skill" value={skill} onRemove={() => setSkill(null)} /> : null;
  return { skill: skill || undefined, chip };
}
