import { isHeading } from "../../reading/markdown";
import { skillRule } from "../rule";

/** A few sentences need no structure. */
const SHORT = 200;

const isUnderlined = (code: boolean, text: string, above = "") =>
  !code && /^(?:={3,}|-{3,})\s*$/.test(text) && above.trim() !== "";

export const noHeadings = skillRule({
  id: "no-headings",
  severity: "warning",
  fix: "Give the instructions headings, such as ## Steps and ## Examples.",
  *check({ body, record }) {
    const line = record.body_line;
    if (!body.some(({ text }) => text.trim())) {
      if (record.flags.front_matter === "read")
        yield {
          line: line - 1,
          message: "The body is empty.",
          fix: "Write the instructions below the front matter.",
        };
    } else if (
      !body.some((it, index) => isHeading(it) || isUnderlined(it.code, it.text, body[index - 1]?.text))
    )
      yield {
        line,
        severity: record.tokens.body < SHORT ? "info" : "warning",
        message: "The body has no headings.",
      };
  },
});
