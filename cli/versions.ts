import { Command } from "commander";
import type { FileVersion } from "@/collector/file-versions";

export const versionsCommand = new Command("versions")
  .description("List a skill's versions in git, or print the text of one; needs no server")
  .argument("<skill>", "its SKILL.md, or the folder of that")
  .argument("[version]", "as a task's page shows it, or its first characters")
  .option("--json", "print the result as JSON")
  .action(async (path: string, wanted: string | undefined, { json }: { json?: boolean }) => {
    const { printable } = await import("@/catalog/safe-text");
    const { findVersion, versionsOf } = await import("@/collector/file-versions");
    const print = (lines: string[]) => console.log(lines.map(printable).join("\n"));

    if (wanted === undefined) {
      const versions = versionsOf(path).map(({ text: _, ...version }) => version);
      return json ? console.log(JSON.stringify({ versions })) : print(versions.map(describe));
    }
    const found = findVersion(path, wanted);
    if (json) return console.log(JSON.stringify(found));
    const lines = found.text.replace(/\n$/, "").replaceAll("\t", "    ").split("\n");
    print([describe(found), "", ...lines.map((line, index) => `${String(index + 1).padStart(4)}  ${line}`)]);
  });

function describe({ version, commit, on_disk }: Omit<FileVersion, "text">): string {
  const origin = commit
    ? [commit.date.replace(/T(\d\d:\d\d):\d\d/, " $1 "), commit.id.slice(0, 7), commit.author, commit.subject]
    : ["not committed"];
  return [version, ...origin, ...(on_disk ? ["(on disk)"] : [])].join("  ");
}
