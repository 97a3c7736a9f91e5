import { getOrCreate } from "@/core/collections";
import { estimateTokens } from "@/core/token-estimate";
import { versionOfSkillFile } from "@/core/version-hash";
import { Random } from "./random";
import type { InstalledSkill, Skill } from "./skill-traits";
import { descriptionOf, skillFile } from "./texts/skill-files";

/** What is left unsaid follows from the name, so a skill is the same under every seed. */
export function defineSkill(name: string, traits: Partial<Skill> = {}): Skill {
  const random = new Random(name);
  return {
    name,
    demand: 0,
    exchanges: [],
    reach: name.includes(":") ? 0.7 : 1,
    listingTokens: random.around(62, 0.35),
    bodyTokens: random.around(1_700, 0.55),
    latencyMs: random.around(32, 0.4),
    typedShare: 0.08,
    references: [],
    editedDaysAgo: Array.from({ length: random.between(0, 2) }, () => random.between(4, 85)),
    ...traits,
  };
}

/** The skill as it was some days ago, or undefined if it did not exist then. */
export function skillAsOf(skill: Skill, daysAgo: number): InstalledSkill | undefined {
  if (daysAgo > (skill.addedDaysAgo ?? Infinity) || daysAgo <= (skill.removedDaysAgo ?? -1)) return undefined;
  const revision = skill.editedDaysAgo.filter((edited) => edited >= daysAgo).length;
  return {
    ...skill,
    revision,
    scope: skill.name.includes(":") ? "plugin" : skill.projects ? "project" : "user",
    ...getOrCreate(measured, `${revision}@${skill.name}`, () => measure(skill, revision)),
  };
}

type Measures = Pick<InstalledSkill, "version" | "listingTokens" | "bodyTokens">;

const measured = new Map<string, Measures>();

/** As a collector would, so that the traffic's versions are those that a scan finds. */
function measure(skill: Skill, revision: number): Measures {
  const file = skillFile(skill, revision);
  if (file === undefined) {
    const version = new Random(`${revision}@${skill.name}`).hex(12);
    // Skills tend to grow with each edit.
    return {
      version,
      listingTokens: skill.listingTokens,
      bodyTokens: Math.round(skill.bodyTokens * 1.12 ** revision),
    };
  }
  return {
    version: versionOfSkillFile(file),
    listingTokens: estimateTokens(`- ${skill.name}: ${descriptionOf(skill)}`),
    bodyTokens: estimateTokens(file.slice(file.indexOf("\n# "))),
  };
}
