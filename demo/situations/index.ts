import type { Situation } from "../drafts";
import { badVersion } from "./bad-version";
import { brokenSkill } from "./broken-skill";
import { ciBot } from "./ci-bot";
import { companions } from "./companions";
import { conflictingPair } from "./conflicting-pair";
import { hiddenSkills } from "./hidden-skills";
import { inventedNames } from "./invented-names";
import { manualOnly } from "./manual-only";
import { nestedLoads } from "./nested-loads";
import { newSkills } from "./new-skills";
import { removedSkill } from "./removed-skill";
import { slowSkill } from "./slow-skill";
import { sourceWithoutListing } from "./source-without-listing";
import { subagents } from "./subagents";
import { unusedSkills } from "./unused-skills";

/** They edit each draft in this order. */
export const SITUATIONS: readonly Situation[] = [
  unusedSkills,
  newSkills,
  removedSkill,
  hiddenSkills,
  brokenSkill,
  manualOnly,
  slowSkill,
  badVersion,
  inventedNames,
  nestedLoads,
  subagents,
  companions,
  conflictingPair,
  ciBot,
  sourceWithoutListing,
];
