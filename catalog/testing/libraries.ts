import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const ODD_SKILLS = fileURLToPath(new URL("../fixtures/odd-skills", import.meta.url));

export type Files = Record<string, string | Buffer>;

/** A folder with these files, removed after the test. */
export function folderWith(files: Files = {}): string {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "skillwatch-library-")));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), content);
  }
  return dir;
}

/** A SKILL.md with no fault. Its body starts at line 5, plus one for each further field. */
export function skillText(
  name: string,
  body = "# Steps\n\nDo it.",
  fields: Record<string, string> = {},
): string {
  const all = { name, description: `Prepares ${name} sheets. Use when asked about ${name}.`, ...fields };
  const lines = Object.entries(all).map(([key, value]) => `${key}: ${value}`);
  return ["---", ...lines, "---", body, ""].join("\n");
}
