import { maskSecrets } from "@/core/secrets";
import { estimateTokens } from "@/core/token-estimate";
import { claimedDescription, type SkillText } from "./claims";

/** llama.cpp refuses an input of more than 512 tokens unless told otherwise, and our count is an estimate. */
const MOST_TOKENS = 350;
const CUT_STEP = 0.95;

/** What may leave the server for an embeddings endpoint: the text's start, with its secrets masked. */
export function embeddedText(text: string): string {
  let kept = maskSecrets(text).trim();
  while (estimateTokens(kept) > MOST_TOKENS) kept = kept.slice(0, kept.length * CUT_STEP);
  return kept.replace(/[\uD800-\uDBFF]$/, "").toWellFormed();
}

/** Endpoints refuse an empty input, so a skill with no description is known by its name. */
export const embeddedDescription = (skill: SkillText): string =>
  embeddedText(claimedDescription(skill)) || embeddedText(skill.name);
