import { counted } from "@/core/wording";
import { skillRule } from "../rule";

export const bodyTokens = skillRule({
  id: "body-tokens",
  severity: "warning",
  fix: "Cut what the model already knows, and move rarely needed parts into reference files.",
  alsoCommands: true,
  *check({ record }, { thresholds }) {
    if (record.tokens.body > thresholds.body_tokens)
      yield {
        line: record.body_line,
        message: `Each load costs about ${counted(record.tokens.body, "token")}; the budget is ${counted(thresholds.body_tokens, "token")}.`,
      };
  },
});
