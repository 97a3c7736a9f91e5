import { counted } from "@/core/wording";
import { skillRule } from "../rule";
import { lineOf } from "../skill-facts";

export const listingTokens = skillRule({
  id: "listing-tokens",
  severity: "warning",
  fix: "Shorten the description to what the skill does and when to use it.",
  alsoCommands: true,
  *check(skill, { thresholds }) {
    const { tokens, flags } = skill.record;
    if (!flags.manual_only && tokens.listing > thresholds.listing_tokens)
      yield {
        line: lineOf(skill, "description"),
        message: `Its listing entry adds about ${counted(tokens.listing, "token")} to every model call; the budget is ${thresholds.listing_tokens}.`,
      };
  },
});
