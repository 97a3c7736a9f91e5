import { existsSync } from "node:fs";
import { availableParallelism, homedir } from "node:os";
import cliProgress from "cli-progress";
import { Command, InvalidArgumentError, Option } from "commander";
import { describeImport } from "@/collector/describe-import";
import { defaultPlaces } from "@/collector/find-files";
import { postFeedback } from "@/collector/import-feedback";
import { importFiles } from "@/collector/import-files";
import type { ImportSummary } from "@/collector/import-summary";
import { DATE_ORDERS, type DateOrder } from "@/core/api/triage";
import { LIMITS } from "@/core/limits";
import type { Identity } from "@/ingest/formats/format";
import { importOptionsOf, secondThreadOf } from "./import-thread";
import { type ServerOptions, withSavedServer } from "./server-options";

type Options = ServerOptions & Identity & { prompts?: boolean; dates?: DateOrder };

export const importCommand = withSavedServer(new Command("import"))
  .description("Send agents' session files, files of events, or a CSV file of feedback to the server")
  .argument(
    "[paths...]",
    "files or folders (default: where Claude Code, Codex, Gemini CLI and OpenCode keep their sessions)",
  )
  .option("--prompts", "also send prompts, replies and the output of failed scripts")
  .option(
    "--project <name>",
    "the sessions' project (default: the git remote, or the folder's name)",
    parseName,
  )
  .option("--user <name>", "the sessions' user (default: git's user.email, or the login name)", parseName)
  .option("--automated", "mark the sessions as run by CI or a bot")
  .addOption(new Option("--dates <order>", "how to read 01/02/2026 in a CSV file").choices(DATE_ORDERS))
  .addHelpText("after", "\n--project, --user and --automated do not apply to files of events or of feedback.")
  .action(async (paths: string[], options: Options) => {
    try {
      const summary = await runImport(paths.length > 0 ? paths : defaultPaths(), options);
      console.log(options.json ? JSON.stringify(summary) : describeImport(summary));
      if (!options.json && options.prompts && summary.duplicates > 0)
        console.log("Tasks that it had without their prompt and reply have them now, where the files do.");
      if (!options.json && summary.accepted + summary.duplicates > 0)
        console.log(`See what needs you at ${options.url}`);
      const notice = unusedFlagsNotice(summary, options);
      if (notice) console.error(notice);
      const allRejected = summary.skipped.rejected_event && summary.accepted + summary.duplicates === 0;
      if (summary.failed_files > 0 || allRejected) process.exitCode = 1;
    } catch (error) {
      const { message } = error as Error;
      if (options.json) console.log(JSON.stringify({ error: { code: "import_failed", message } }));
      console.error(message);
      process.exitCode = 1;
    }
  });

/** Events are sent as written: a field added here would make a new event of one that the server has. */
export function unusedFlagsNotice({ files }: ImportSummary, given: Identity): string | undefined {
  const flags = (["project", "user", "automated"] as const).filter((name) => given[name]);
  if (!files.events || flags.length === 0) return undefined;
  const list = new Intl.ListFormat("en-GB").format(flags.map((name) => `--${name}`));
  return `${list} did not apply to files of events, only to agents' sessions. Events carry such fields themselves.`;
}

function parseName(value: string): string {
  const name = value.trim();
  if (name && name.length <= LIMITS.nameLength) return name;
  throw new InvalidArgumentError(`Give a name of 1 to ${LIMITS.nameLength} characters.`);
}

function defaultPaths(): string[] {
  const { searched, found } = defaultPlaces(homedir(), process.env);
  if (found.length > 0) return found;
  throw new Error(`Found no session files in ${searched.join(" or ")}. Name the file or folder to import.`);
}

async function runImport(paths: string[], options: Options): Promise<ImportSummary> {
  const missing = paths.find((path) => !existsSync(path));
  if (missing !== undefined) throw new Error(`There is no file or folder at ${missing}. Nothing was sent.`);

  // It draws only on a terminal.
  const bar = new cliProgress.SingleBar(
    {
      format: "Importing {bar} {percentage}%",
      stream: process.stderr,
      clearOnComplete: true,
      linewrap: true,
    },
    cliProgress.Presets.shades_classic,
  );
  bar.start(1, 0);
  try {
    return await importFiles(paths, {
      ...importOptionsOf(options),
      secondThread: availableParallelism() > 1 ? secondThreadOf(options) : undefined,
      postFeedback: (csv) => postFeedback(options, csv, options.dates),
      onProgress: (read, total) => bar.update(Math.min(1, read / total)),
    });
  } finally {
    bar.stop();
  }
}
