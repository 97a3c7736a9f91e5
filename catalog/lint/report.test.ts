import { expect, test } from "vitest";
import { skillText } from "../testing/libraries";
import { lint } from "../testing/lint";
import { FORMATS } from "./report";

function report(format: keyof typeof FORMATS, path: string, body: string) {
  const result = lint({ [path]: skillText("invoices", `# Steps\n${body}`) });
  return FORMATS[format](result, { from: result.dir });
}

test("an annotation escapes its properties and its message", () => {
  const [line] = report("github", "a,b:c%\n/invoices/SKILL.md", "[x](100%.md)").split("\n");
  expect(line.replace(/\(\w{12}\)/, "(id)")).toBe(
    '::error file=a%2Cb%3Ac%25%0A/invoices/SKILL.md,line=6,title=dead-link (id)::The link to "100%25.md" leads nowhere.%0AFix: Correct the path, add the file, or remove the link.',
  );
});

test.each(["text", "json", "github"] as const)("%s output holds nothing that a terminal obeys", (format) => {
  const output = report(format, "\u001b[2J\u009b/invoices/SKILL.md", "os.system('\u001b]0;x\u0007\u202E')");
  expect(output).toContain("shell-call");
  expect(output.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Cf}]/u);
});

test("text output holds nothing that a CI runner obeys", () => {
  const output = report("text", "::error::x/invoices/SKILL.md", "os.system('##[error]')");
  expect(output).toContain("shell-call");
  expect(output).not.toMatch(/^\s*::|##\[/m);
});

test("JSON has the totals, and each finding's place and fix", () => {
  expect(JSON.parse(report("json", "invoices/SKILL.md", "[x](x.md)"))).toMatchObject({
    summary: { skills: 1, errors: 1, warnings: 0, infos: 0, suppressed: 0 },
    findings: [
      { rule: "dead-link", skill: "invoices", file: "invoices/SKILL.md", line: 6, fix: expect.any(String) },
    ],
  });
});
