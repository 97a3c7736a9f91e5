import type { CaseClues, PromptGap } from "./api/triage";
import { type CaseContent, EMPTY_CASE } from "./eval-case";
import type { Blame, TriageLabel } from "./triage-labels";

// The page and the server fill in a label's case with these same functions.

const COMMAND = /^\s*[/$]([\p{L}\p{N}_][\p{L}\p{N}_.:-]*)(?:\s+|$)/u;

/** A request that begins with `/name` or `$name`, where that is one of the skills. */
export function splitTypedSkill(prompt: string, skills: Iterable<string>) {
  const [prefix, typed] = COMMAND.exec(prompt) ?? [];
  if (!prefix) return undefined;
  const skill = [...skills].find((name) => name === typed || name.endsWith(`:${typed}`));
  return skill === undefined ? undefined : { skill, rest: prompt.slice(prefix.length) };
}

const sole = (skills: string[], count = 1) => (skills.length === count ? skills : []);
const firstFilled = (...lists: string[][]) => lists.find((list) => list.length > 0) ?? [];

/** Whom the item points to. Where several skills could be meant, it names none, so that a person chooses. */
export function likelyBlame(label: TriageLabel, { lacking, accused, loaded, in_context }: CaseClues): Blame {
  const culprit = firstFilled(sole(accused), sole(loaded));
  const blames: Record<TriageLabel, Partial<Blame>> = {
    missed: { needed: lacking },
    wrong: { blamed: culprit },
    swapped: { needed: lacking, blamed: culprit },
    bad_result: { needed: firstFilled(culprit, sole(in_context)) },
    clash: { blamed: firstFilled(sole(accused, 2), sole(in_context, 2), sole(loaded, 2)) },
    no_skill: {},
    not_skills: {},
    good: { needed: loaded },
  };
  return { label, needed: [], blamed: [], ...blames[label] };
}

/** Another label changes which skills an `existing` case is about, and keeps what people wrote into it. */
export function draftCase(
  { label, needed, blamed }: Blame,
  clues: CaseClues,
  existing?: CaseContent | null,
): CaseContent {
  // Where the answer is on trial and not the choice of skill, the request stays as it was typed.
  const asTyped = label === "bad_result" || (label === "good" && clues.manual_only);
  const prefix = asTyped && clues.typed_skill && clues.prompt ? `/${clues.typed_skill} ` : "";
  const { prompt, checks, files, tags } = existing ?? { ...EMPTY_CASE, prompt: prefix + clues.prompt };
  return {
    ...{ prompt, checks, files, tags },
    expected_skills: needed,
    forbidden_skills: label === "clash" ? [] : blamed,
    isolate: label === "clash" ? blamed : [],
    no_skills: label === "good" && needed.length === 0 && clues.in_context.length === 0,
  };
}

export const namesNeeded = (label: TriageLabel) =>
  ["missed", "swapped", "bad_result", "good"].includes(label);
export const namesBlamed = (label: TriageLabel) => ["wrong", "swapped", "clash"].includes(label);

/** Whom a case blames, once a person has edited it. */
export const blameOf = (label: TriageLabel, content: CaseContent): Blame => ({
  label,
  needed: namesNeeded(label) ? content.expected_skills : [],
  blamed: label === "clash" ? content.isolate : namesBlamed(label) ? content.forbidden_skills : [],
});

export interface Gap {
  code: "prompt_needed" | "skill_needed" | "expectation_needed" | "trivial_case";
  part: "prompt" | "needed" | "blamed" | "expectation";
  message: string;
}

export const PROMPT_GAP_MESSAGES: Record<PromptGap, string> = {
  missing: "The request was not recorded. Write what the person asked for.",
  follow_up: "The request only follows up on an earlier one. Write one that stands on its own.",
  bare_command: "The request is only a command. Write what the person wanted done.",
};

export const NO_EXPECTATION: Gap = {
  code: "expectation_needed",
  part: "expectation",
  message: "Say what the answer must do.",
};

/** The first thing that a person must still supply before the case tests what its label says. */
export function findGap(label: TriageLabel, content: CaseContent, clues: CaseClues): Gap | undefined {
  const { needed, blamed } = blameOf(label, content);
  const skillGap = (part: Gap["part"], message: string): Gap => ({ code: "skill_needed", part, message });
  const hasChecks = content.checks.length > 0;

  if (!content.prompt.trim())
    return {
      code: "prompt_needed",
      part: "prompt",
      message: PROMPT_GAP_MESSAGES[clues.prompt_gap ?? "missing"],
    };
  if (needed.length === 0 && (label === "missed" || label === "swapped"))
    return skillGap("needed", "Say which skill should have loaded.");
  if (needed.length === 0 && label === "bad_result")
    return skillGap("needed", "Say which skill gave the bad result.");
  if (needed.length === 0 && label === "good" && !content.no_skills && !hasChecks)
    return skillGap("needed", "Say which skill this request needs, or that it needs none.");
  if (label === "clash" && blamed.length !== 2) return skillGap("blamed", "Say which two skills clashed.");
  if (namesBlamed(label) && blamed.length === 0)
    return skillGap("blamed", "Say which skill should not have loaded.");
  if (label === "bad_result" && !hasChecks) return NO_EXPECTATION;

  const typed = splitTypedSkill(content.prompt, [...(hasChecks ? [] : needed), ...content.forbidden_skills]);
  if (!typed) return undefined;
  return {
    code: "trivial_case",
    part: "prompt",
    message: `A request that begins with ${typed.skill} always loads it, and so tests nothing. Remove the name, or check the answer instead.`,
  };
}
