import { type Case, cannotFail } from "@/core/eval-case";
import type { EvalRun } from "@/core/eval-run";
import { counted } from "@/core/wording";
import { caseHash } from "../scoring";
import { findSkill, type LibrarySkill } from "./skill-library";

/** What is installed for an attempt, and what is put into its context. */
export interface Arm {
  skills: LibrarySkill[];
  forced: LibrarySkill[];
}

/** A case with the library's names for its skills. */
export interface PlannedCase extends Case {
  hash: string;
  arms: Arm[];
}

export interface Plan {
  mode: EvalRun["mode"];
  skills: LibrarySkill[];
  cases: PlannedCase[];
}

export interface Selection {
  /** One skill to run alone. */
  alone?: string;
  /** true: each case's own pair. */
  isolate?: true | string[];
  case?: string[];
  tag?: string[];
  unknownSkills?: "stop" | "skip" | "run";
}

const MOST_NAMED = 5;

export const listed = (items: string[]): string =>
  items.slice(0, MOST_NAMED).join(", ") +
  (items.length > MOST_NAMED ? ` and ${items.length - MOST_NAMED} more` : "");

/** Settles what will run. Whatever is wrong with the cases is thrown here, before any model is called. */
export function planRun(
  all: Case[],
  library: LibrarySkill[],
  selection: Selection,
  note: (text: string) => void,
): Plan {
  const { alone, isolate, unknownSkills = "stop" } = selection;
  const nameOf = (name: string) => findSkill(library, name)?.name ?? name;
  const namesOf = (names: string[]) => [...new Set(names.map(nameOf))];

  function skillCalled(name: string): LibrarySkill {
    const skill = findSkill(library, name);
    if (!skill) throw new Error(`The library has no skill "${name}".`);
    return skill;
  }

  function skip(cases: PlannedCase[], isSkipped: (planned: PlannedCase) => boolean, why: string) {
    const ids = cases.filter(isSkipped).map(({ id }) => id);
    if (ids.length > 0) note(`Skipped ${counted(ids.length, "case")} ${why}: ${listed(ids)}.`);
    return cases.filter((planned) => !isSkipped(planned));
  }

  function known(cases: PlannedCase[], namesIn: (planned: PlannedCase) => string[], policy = unknownSkills) {
    const unknownIn = (planned: PlannedCase) => namesIn(planned).filter((name) => !findSkill(library, name));
    const faults = cases.flatMap((planned) => unknownIn(planned).map((name) => `"${name}" (${planned.id})`));
    if (policy === "stop" && faults.length > 0)
      throw new Error(
        `Cases name skills that are not in the library: ${listed(faults)}. Check --skills and the names, or give --unknown-skills skip.`,
      );
    return policy === "run"
      ? cases
      : skip(cases, (planned) => unknownIn(planned).length > 0, "naming a skill that is not in the library");
  }

  let cases = selected(all, selection).map(
    (content): PlannedCase => ({
      ...content,
      hash: caseHash(content),
      expected_skills: namesOf(content.expected_skills),
      forbidden_skills: namesOf(content.forbidden_skills),
      isolate: namesOf(content.isolate),
      arms: [{ skills: library, forced: [] }],
    }),
  );
  let plan: Plan;

  if (alone !== undefined) {
    const skill = skillCalled(alone);
    plan = {
      mode: "alone",
      skills: [skill],
      cases: cases.flatMap((planned) => forSkillAlone(planned, skill) ?? []),
    };
  } else if (isolate) {
    if (isolate !== true) {
      const pair = [...new Set(isolate.map((name) => skillCalled(name).name))];
      if (pair.length !== 2)
        throw new Error("--isolate takes two different skills, such as pdf-forms,pdf-merge.");
      const concerns = ({ expected_skills, isolate: own }: PlannedCase) =>
        expected_skills.some((name) => pair.includes(name)) || pair.every((name) => own.includes(name));
      cases = cases.filter(concerns).map((planned) => ({ ...planned, isolate: pair }));
    }
    cases = cases.filter((planned) => planned.isolate.length === 2);
    cases = known(cases, (planned) => planned.isolate, unknownSkills === "stop" ? "stop" : "skip");
    cases = skip(
      cases,
      ({ checks }) => checks.length === 0,
      "with no check, by which alone isolation can judge",
    );
    cases = cases.map((planned) => ({ ...planned, arms: armsOf(planned.isolate.map(skillCalled)) }));
    plan = {
      mode: "isolation",
      skills: [...new Set(cases.flatMap(({ arms }) => arms.flatMap((arm) => arm.skills)))],
      cases,
    };
  } else {
    cases = known(cases, (planned) => [...planned.expected_skills, ...planned.forbidden_skills]);
    plan = { mode: "library", skills: library, cases: skip(cases, cannotFail, "with nothing to check") };
  }
  if (plan.cases.length === 0)
    throw new Error(`No case is left to run, of ${all.length} in all. ${WHAT_RUNS[plan.mode]}`.trim());
  return plan;
}

const WHAT_RUNS = {
  library: "",
  alone: "A skill alone runs the cases that expect or forbid it.",
  isolation: "Isolation runs the cases that have a check, and either a pair or one of the skills given.",
};

const armsOf = (pair: LibrarySkill[]): Arm[] =>
  [...pair.map((skill) => [skill]), pair].map((skills) => ({ skills, forced: skills }));

function selected(cases: Case[], { case: ids = [], tag: tags = [] }: Selection): Case[] {
  const unknownId = ids.find((id) => !cases.some((content) => content.id === id));
  if (unknownId !== undefined) throw new Error(`No case has the id "${unknownId}".`);
  const unknownTag = tags.find((tag) => !cases.some((content) => content.tags.includes(tag)));
  if (unknownTag !== undefined) throw new Error(`No case has the tag "${unknownTag}".`);
  if (ids.length + tags.length === 0) return cases;
  return cases.filter(
    (content) => ids.includes(content.id) || content.tags.some((tag) => tags.includes(tag)),
  );
}

/** Keeps what the case says of this skill. A case that is cut down gets another hash, as it proves less. */
function forSkillAlone(planned: PlannedCase, skill: LibrarySkill): PlannedCase | undefined {
  const isOwn = (name: string) => name === skill.name;
  const { expected_skills, forbidden_skills, no_skills, checks } = planned;
  if (!no_skills && ![...expected_skills, ...forbidden_skills].some(isOwn)) return undefined;
  const cut = {
    ...planned,
    expected_skills: expected_skills.filter(isOwn),
    forbidden_skills: forbidden_skills.filter(isOwn),
    checks: expected_skills.every(isOwn) ? checks : [],
    arms: [{ skills: [skill], forced: [] }],
  };
  return {
    ...cut,
    hash: [...expected_skills, ...forbidden_skills].every(isOwn) ? planned.hash : caseHash(cut),
  };
}
