import { counted } from "@/core/wording";
import { LISTING_CUT, listedText } from "../../agents";
import { quote, withoutSecrets } from "../../safe-text";
import { skillRule } from "../rule";
import { isForClaudeCode, isPickedByDescription, lineOf } from "../skill-facts";
import { TRIGGER_CUE } from "../triggers";

const SPEC_CUT = 1_024;

export const triggerPastCut = skillRule({
  id: "trigger-past-cut",
  severity: "warning",
  fix: "Put the trigger words first, and shorten the rest.",
  *check(skill, config) {
    const cut = isForClaudeCode(skill, config) ? LISTING_CUT : SPEC_CUT;
    const text = cut === LISTING_CUT ? listedText(skill.record) : (skill.record.description ?? "");
    if (!isPickedByDescription(skill) || text.length <= cut) return;
    const cue = text.slice(cut).search(TRIGGER_CUE);
    const sentence = text.slice(0, cut).replace(/^.*[.!?。]\s/s, "");
    const isInWhenToUse = cut === LISTING_CUT && skill.record.when_to_use !== null;
    if (cue === -1 && !isInWhenToUse && !TRIGGER_CUE.test(sentence)) return;
    const lost = withoutSecrets(text).slice(cut + Math.max(0, cue) - text.length);
    yield {
      line: lineOf(skill, isInWhenToUse ? "when_to_use" : "description"),
      message: `Trigger words lie past the first ${counted(cut, "character")}, where the listing ends: ${quote(lost)}.`,
    };
  },
});
