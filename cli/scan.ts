import { Command } from "commander";
import type { ScanReply } from "@/core/api/catalog";
import { counted } from "@/core/wording";
import { withHowToRun } from "./how-to-run";
import { type ServerOptions, withSavedServer } from "./server-options";

interface Options extends ServerOptions {
  dryRun?: boolean;
  library?: string;
  config?: string;
}

export const scanCommand = withSavedServer(new Command("scan"))
  .description("Send the skills in these folders, with their text, to the catalog")
  .argument("<dir...>", "folders of skills, plugins or marketplaces")
  .option("--dry-run", "list what would be sent; needs no server")
  .option("--library <name>", "default: the repository's origin, or else your own files")
  .option("--config <file>", "the linter's config. Default: the nearest skillwatch-lint.yaml")
  .action(async (dirs: string[], options: Options) => {
    const { printable } = await import("@/catalog/safe-text");
    const { originOf, scanFoldersInTwoThreads, sendScan } = await import("@/collector/scan-folders");
    const { countInWorker } = await import("./scan-thread");
    const folders = await scanFoldersInTwoThreads(dirs, options.config, countInWorker);
    const say = (line: string) => options.json || console.log(printable(line));
    const sent: (ScanReply & { library: string; root: string })[] = [];

    for (const folder of folders) {
      const { dir, skills, unreadable } = folder;
      for (const { file, line, message } of unreadable)
        console.error(printable(`${dir}/${file}:${line}: ${message}`));
      const commands = skills.filter(({ kind }) => kind === "command").length;
      const found = `${counted(skills.length, "skill")}${commands > 0 ? `, counting ${counted(commands, "command")}` : ""}`;
      if (options.dryRun) {
        for (const { invocation, path } of skills) say(`${invocation.padEnd(32)} ${path}`);
        say(`${dir}: ${found}${commands > 0 ? "," : ""} found, and nothing sent.`);
        continue;
      }
      const { user, ...origin } = originOf(dir, options.url, options.library);
      const reply = await sendScan(options, { ...origin, user }, folder);
      const counts = Object.entries(reply).map(
        ([change, count]) => `${count.toLocaleString("en-US")} ${change}`,
      );
      say(`${dir}: ${found} (${counts.join(", ")}), in the library "${origin.library}".`);
      sent.push({ ...origin, ...reply });
    }

    const skills = folders.flatMap((folder) => folder.skills).map(({ text: _, ...skill }) => skill);
    const errors = skills
      .flatMap((skill) => skill.findings)
      .filter(({ severity }) => severity === "error").length;
    if (errors > 0) {
      const where = options.dryRun
        ? `"skillwatch lint --quiet DIR" lists them.`
        : `${options.url}/findings?severity=error`;
      say(withHowToRun(`The linter found ${counted(errors, "error")}: ${where}`));
    }
    if (!options.dryRun) say(`See the skills at ${options.url}/skills`);
    if (options.json) console.log(JSON.stringify({ skills, sent }));
  });
