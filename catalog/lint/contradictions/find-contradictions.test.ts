import { expect, test } from "vitest";
import { findContradictions } from "./find-contradictions";

test.each([
  ["Always respond in JSON.", "Always respond in YAML.", "output-format"],
  ["Return the result as JSON.", "- Format the output as **YAML**.", "output-format"],
  ["All responses must be valid JSON.", "Output YAML only, never JSON.", "output-format"],
  ["必须使用 JSON 格式输出。", "一律使用 YAML 格式输出。", "output-format"],
  ["Output format: JSON", "Always output YAML, like this:", "output-format"],
  ["Write the config as JSON.", "Write the config as YAML.", "output-format"],
  ["## Always rebase", "Avoid rebasing.", "always-never"],
  ["On error, return null.", "On error, throw an exception.", "error-handling"],
  [
    "If the record is not found, return None.",
    "Raise an error when the record is missing.",
    "error-handling",
  ],
  ["Always return null on failure.", "Never return null; throw an exception instead.", "error-handling"],
  ["Indent with tabs.", "Always use 2 spaces for indentation.", "convention"],
  ["Always use semicolons.", "Never use semicolons in TypeScript.", "always-never"],
  ["You MUST add comments to\nfunctions.", "Don’t write comments.", "always-never"],
  ["Always commit to main.", "Do not commit directly to main.", "always-never"],
  ["Use fetch instead of axios.", "Always use axios.", "always-never"],
  ["必须添加注释。", "禁止添加注释。", "always-never"],
])("%j against %j", (a, b, kind) => {
  expect(findContradictions(a, b).map((it) => it.kind)).toEqual([kind]);
  expect(findContradictions(b, a)).toHaveLength(1);
});

test.each([
  ["Always output JSON.", "Always respond in JSON, never YAML."],
  ["Always output JSON.", "Output JSON or YAML."],
  ["Always output invoices as JSON.", "Always output manifests as YAML."],
  ["Always output JSON.", "The API returns XML. Write it to config.yaml."],
  ["Always output JSON.", "Always write the config as YAML."],
  ["Don't focus on:", "Each file should focus on one concept."],
  ["Always push to main.", "Never push to main without review."],
  ["When testing, always use mocks.", "In production, never use mocks."],
  ["Never use names.", "Always use named parameters."],
  ["Never edit this file.", "Always edit this file."],
  ["Never use var.", "```\nAlways use var.\n```"],
  ["Always use HTTPS.", "**Don't:**\n- Use HTTP instead of HTTPS"],
])("%j agrees with %j", (a, b) => {
  expect([...findContradictions(a, b), ...findContradictions(b, a)]).toEqual([]);
});

test("lines count from the top of the file", () => {
  expect(findContradictions("---\r\nname: a\r\n---\r\nAlways output JSON.", "\nAlways output YAML.")).toEqual(
    [
      {
        kind: "output-format",
        a: { line: 4, text: "Always output JSON." },
        b: { line: 2, text: "Always output YAML." },
      },
    ],
  );
});
