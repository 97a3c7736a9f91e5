import { Command, InvalidArgumentError } from "commander";
import type { FileVersion } from "@/collector/file-versions";

const BY_DATE = "This branch had it then. A user on another branch, or who had not pulled, had another text.";

export const versionsCommand = new Command("versions")
  .description("List a skill's versions in git, or print the text of one; needs no server")
  .argument("<skill>", "its SKILL.md, or the folder of that")
  .argument("[version]", "as a task's page shows it, or its first characters")
  .option("--at <time>", "print the text that this branch had then, such as 2026-03-01T14:30Z", parseTime)
  .option("--json", "print the result as JSON")
  .action(async (path: string, wanted: string | undefined, { at, json }: { at?: number; json?: boolean }) => {
    const { printable } = await import("@/catalog/safe-text");
    const { findVersion, versionAt, versionsOf } = await import("@/collector/file-versions");
    const print = (lines: string[]) => console.log(lines.map(printable).join("\n"));

    if (wanted !== undefined && at !== undefined) throw new Error("Give a version or --at, not both.");
    const found = at !== undefined ? versionAt(path, at) : wanted !== undefined && findVersion(path, wanted);
    if (!found) {
      const versions = versionsOf(path).map(({ text: _, ...version }) => version);
      return json ? console.log(JSON.stringify({ versions })) : print(versions.map(describe));
    }
    if (json) return console.log(JSON.stringify(found));
    const lines = found.text.replace(/\n$/, "").replaceAll("\t", "    ").split("\n");
    const numbered = lines.map((line, index) => `${String(index + 1).padStart(4)}  ${line}`);
    print([describe(found), ...(at === undefined ? [] : [BY_DATE]), "", ...numbered]);
  });

function parseTime(value: string): number {
  const time = /^\d{4}-\d\d-\d\d(?:$|[T ]\d)/.test(value) ? Date.parse(value) : Number.NaN;
  if (Number.isNaN(time)) throw new InvalidArgumentError("Give a time such as 2026-03-01T14:30Z.");
  return time;
}

function describe({ version, commit, on_disk, on_branch }: Omit<FileVersion, "text">): string {
  const origin = commit
    ? [commit.date.replace(/T(\d\d:\d\d):\d\d/, " $1 "), commit.id.slice(0, 7), commit.author, commit.subject]
    : ["not committed"];
  const marks = [on_disk && "(on disk)", commit && !on_branch && "(never on this branch)"];
  return [version, ...origin, ...marks.filter(Boolean)].join("  ");
}
