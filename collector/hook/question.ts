import { dirname, join } from "node:path";
import type { Verdict } from "./collector";
import { ageOf, writeAtomically } from "./files";
import type { Profile } from "./profile";

export const COOL_DOWN_MS = 3_600_000;

/** One for all agents and servers, since they interrupt the same person. */
const markOf = ({ folder }: Profile) => join(dirname(folder), "last-question");

export const startCoolDown = (profile: Profile) => writeAtomically(markOf(profile), "");

/** The question, if this task is drawn for it. `command` is what the user types before "good" or "bad". */
export function drawQuestion(
  profile: Profile,
  command = `${profile.config.command ?? "skillwatch"} rate`,
  random = Math.random,
): string | undefined {
  if (!(random() < profile.config.ask_rate) || ageOf(markOf(profile)) < COOL_DOWN_MS) return undefined;
  startCoolDown(profile);
  return `Did that do the job? Answer "${command} good" or "${command} bad <why>". A rating sends this task's prompt and answer to Skillwatch.`;
}

/** Reads "bad used the wrong template", and "Bad: too slow". */
export function parseVerdict(words: string): Verdict | undefined {
  const [, rating, comment] = /^(good|bad)(?:[.,:;!]+|\s+[-–—:]\s|\s|$)(.*)$/is.exec(words.trim()) ?? [];
  if (!rating) return undefined;
  return { rating: rating.toLowerCase() === "good" ? "good" : "bad", comment: comment?.trim() || undefined };
}
