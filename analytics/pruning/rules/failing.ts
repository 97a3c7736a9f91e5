import { wilsonInterval } from "@/core/statistics";
import { counted } from "@/core/wording";
import type { Evidence } from "../evidence";
import type { Rule } from "./rule";

/** A skill that is used is broken when, with 95% confidence, more of its attempts than this fail. */
const TOLERATED_FAILURE_RATE = 0.1;
const FAILURES_NEEDED = 5;

const MEND = "Its errors show the cause, and the first version that had it.";

/** A verdict counts everyone's failures, which the filtered pages around it do not show. */
function elsewhere({ skill: { counters }, everywhere }: Pick<Evidence, "skill" | "everywhere">): string {
  if (counters.failures >= everywhere.failures) return "";
  return counters.failures === 0
    ? " That was outside these filters."
    : " Some of that was outside these filters.";
}

export const missing: Rule = ({ skill, everywhere, closestName }) => {
  if (skill.exists) return undefined;
  const real = closestName();
  return {
    reason: "missing",
    evidence: `Asked for ${counted(everywhere.failures, "time")}, but no skill of this name has been seen.${elsewhere({ skill, everywhere })}`,
    advice: real
      ? `It probably means ${real}. Correct whatever still uses this name, or put its words into that skill's description.`
      : "Correct whatever still uses this name, or write the skill. If it is a link, mend that.",
    otherSkill: real,
  };
};

export const broken: Rule = ({ skill, everywhere, inCatalog }) => {
  const { loads, failures, refusals, unknownFailures } = everywhere;
  // Refusing the model is what a manual-only skill is meant to do.
  const unwanted = inCatalog?.current.flags.manual_only ? failures - refusals : failures;
  const faults = failures - refusals - unknownFailures;
  if (loads === 0 && unwanted > 0) {
    return {
      reason: "broken",
      evidence: `Not loaded in this period, but asked for: it failed ${counted(unwanted, "time")}.${elsewhere({ skill, everywhere })}`,
      advice:
        faults > 0
          ? MEND
          : "The agent did not have it, or was not allowed to load it. Check how it is installed.",
    };
  }
  // Where others load it, a refusal or an unknown name is that machine's set-up, not the skill's fault.
  const [atLeast = 0] = wilsonInterval(faults, loads + faults) ?? [];
  if (faults < FAILURES_NEEDED || atLeast <= TOLERATED_FAILURE_RATE) return undefined;
  return {
    reason: "broken",
    evidence: `Failed ${counted(faults, "time")} against ${counted(loads, "load")}.${elsewhere({ skill, everywhere })}`,
    advice: MEND,
  };
};
