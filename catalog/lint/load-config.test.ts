import { expect, test } from "vitest";
import { folderWith, skillText } from "../testing/libraries";
import { findingsOf, lint } from "../testing/lint";
import { loadConfig } from "./load-config";

const FILE = "skillwatch-lint.yaml";
const load = (text: string | Buffer, name = FILE) => loadConfig([folderWith({ [name]: text })]);
const CLEAN = "agent: claude-code\nthresholds:\n  body_tokens: 90\nrules:\n  bom: off\n";

test.each([
  ["a BOM and CRLF", `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`, FILE],
  ["UTF-16", Buffer.from(`\uFEFF${CLEAN}`, "utf16le"), FILE],
  ["capitals", CLEAN.toUpperCase(), "Skillwatch-Lint.YML"],
  ["no-break spaces", CLEAN.replaceAll(" ", "\u00A0"), FILE],
  ["empty sections", `${CLEAN}policy:\nsuppress:\n`, FILE],
  [
    "JSON",
    '{\n\t"agent": "Claude Code", "thresholds": {"bodyTokens": 90}, "rules": {"bom": false}}',
    ".skillwatch-lint.json",
  ],
])("reads a config with %s", (_, text, name) => {
  expect(load(text, name)).toMatchObject({
    agent: "claude-code",
    thresholds: { body_tokens: 90, lines: 500 },
    rules: { bom: "off" },
  });
});

test.each([
  ["thresholds:\n  line: 3", 'line 2: "thresholds.line" is not a setting; here there are lines, '],
  ["\nthresholds:\n  lines: 1,000", 'line 3: "thresholds.lines" must be a whole number'],
  ["rules:\n  bom: off\n  boom: off", 'line 3: "rules.boom" names no rule'],
  ["rules:\n  bom: loud", 'line 2: "rules.bom" must be one of error, warning, info, off'],
  ["suppress:\n  - rule: bom\n  - reason: why", 'line 3: "suppress" needs a rule'],
  ["suppress:\n  - rule: bom\n    skill:", 'line 3: "suppress.skill" is empty'],
  [
    "policy:\n  forbid:\n    - pattern: (",
    'line 3: "policy.forbid.pattern" is not a valid regular expression',
  ],
  ["policy:\n  file: gone.md", "gone.md: it does not exist"],
  ["rules:\n\tbom: off", "line 2: this is not valid YAML"],
  ["ignore:\n  - **/old", "needs quotes"],
  [Buffer.from("# café", "latin1"), "it is not UTF-8"],
])("names the mistake in %j", (text, message) => expect(() => load(text)).toThrow(message));

test("finds the config at the repository's root, and its paths start there", () => {
  const dir = folderWith({ ".git/HEAD": "", [FILE]: "ignore: skills/old", "skills/a/SKILL.md": "" });
  expect(loadConfig([`${dir}/skills`])).toMatchObject({ base: dir, ignore: ["skills/old"] });
});

test.each([
  ["rules: {dead-link: info}", ["info a/SKILL.md:5", "info b/SKILL.md:5"]],
  ["rules: {dead-link: off}", []],
  ["ignore: [a/]", ["error b/SKILL.md:5"]],
  ["suppress: [{rule: dead-link, skill: b}]", ["error a/SKILL.md:5"]],
  ["suppress: [{path: ./a/**}, {rule: bom, skill: b}]", ["error b/SKILL.md:5"]],
])("obeys %s", (text, expected) => {
  const files = { "a/SKILL.md": skillText("a", "[x](x.md)"), "b/SKILL.md": skillText("b", "[x](x.md)") };
  expect(findingsOf("dead-link", { ...files, [FILE]: text })).toEqual(expected);
});

test("a dismissed pair stays dismissed until either skill changes", () => {
  const description = "Fills in PDF forms. Use when given a form.";
  const pair = (body: string) => ({
    "a/SKILL.md": skillText("a", "# A", { description }),
    "b/SKILL.md": skillText("b", body, { description }),
  });
  const dismissal = { [FILE]: `suppress:\n  - fingerprint: ${lint(pair("# B")).findings[0].fingerprint}` };
  expect(lint({ ...pair("# B"), ...dismissal })).toMatchObject({ findings: [], suppressed: 2 });
  expect(findingsOf("description-overlap", { ...pair("# Changed"), ...dismissal })).toHaveLength(2);
});
