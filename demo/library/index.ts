import type { Skill } from "../skill-traits";
import { PROJECT_SKILLS } from "./by-project";
import { EVERYDAY_SKILLS } from "./everyday";

/** Zipf's law: the second is asked for half as often as the first, the third a third as often. */
const ranked = (skills: Skill[], topDemand: number): Skill[] =>
  skills.map((skill, index) => ({ ...skill, demand: topDemand / (index + 1) }));

/** The skills with nothing special about them. Situations bring the others. */
export const ORDINARY_SKILLS = [
  ...ranked(EVERYDAY_SKILLS, 1),
  ...PROJECT_SKILLS.flatMap((skills) => ranked(skills, 0.8)),
];
