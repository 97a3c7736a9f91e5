import { createWriteStream, existsSync, rmSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { Command, InvalidArgumentError } from "commander";
import { date } from "@/core/api/common";
import { type Day, parseDay } from "@/core/days";
import { counted } from "@/core/wording";
import { dataOption } from "./data-option";
import { withHowToRun } from "./how-to-run";

interface Options {
  from?: Day;
  to?: Day;
  data: string;
  json?: boolean;
}

const CHUNK_LENGTH = 65_536;

export const exportCommand = new Command("export")
  .description("Write the events as NDJSON that import reads back; a server may keep running")
  .argument("[file]", "a new file (default: standard output)")
  .option("--from <date>", "the first day, in the workspace's time zone", parseDate)
  .option("--to <date>", "the last day", parseDate)
  .addOption(dataOption())
  .option("--json", "print the result as JSON")
  .action(async (given: string | undefined, options: Options) => {
    const file = given === "-" ? undefined : given;
    if ((options.from ?? -Infinity) > (options.to ?? Infinity)) throw new Error("--from is after --to.");
    if (file && existsSync(file))
      throw new Error(`${file} exists already, and an export never replaces a file.`);

    const result = { file: file ?? null, events: 0, expired_before: null as string | null };
    const chunks = await readChunks(options, result);
    if (file) await writeWhole(file, chunks);
    else if (!(await writeOut(chunks))) return;

    const lines = [
      `Wrote ${counted(result.events, "event")}${file ? ` to ${file}` : ""}. Read them back with "skillwatch import --prompts": without --prompts, prompts and replies are left out.`,
      result.expired_before &&
        `Retention has deleted the events of sessions that ended before ${result.expired_before}. Only a backup holds their figures.`,
    ];
    const text = withHowToRun(lines.filter(Boolean).join("\n"));
    console[file ? "log" : "error"](options.json ? JSON.stringify(result) : text);
  });

function parseDate(value: string): Day {
  if (date.safeParse(value).success) return parseDay(value);
  throw new InvalidArgumentError("Give a date such as 2026-03-01.");
}

async function readChunks(
  { data, from, to }: Options,
  result: { events: number; expired_before: string | null },
) {
  const { fromSnapshot } = await import("@/db/snapshot");
  const { exportEvents } = await import("@/ingest/lifetimes/export-events");
  const { getHorizons } = await import("@/review/data/retention");
  return fromSnapshot(data, function* (tables) {
    const { startOf } = tables.settings.calendar();
    result.expired_before = getHorizons(tables).events_before;
    const before = to === undefined ? Number.MAX_SAFE_INTEGER : startOf(to + 1);
    let chunk = "";
    for (const event of exportEvents(tables, [from === undefined ? 0 : startOf(from), before])) {
      result.events += 1;
      chunk += `${JSON.stringify(event)}\n`;
      if (chunk.length < CHUNK_LENGTH) continue;
      yield chunk;
      chunk = "";
    }
    yield chunk;
  });
}

async function writeWhole(file: string, chunks: AsyncIterable<string>): Promise<void> {
  const { moveDurably } = await import("@/db/files/backup");
  const draft = `${file}.partial`;
  try {
    await pipeline(chunks, createWriteStream(draft, { mode: 0o600 }));
    moveDurably(draft, file);
  } catch (error) {
    throw new Error(`No export could be written to ${file}: ${(error as Error).message}`, { cause: error });
  } finally {
    if (existsSync(draft)) rmSync(draft);
  }
}

/** False if the reader left early, as `head` does. */
const writeOut = (chunks: AsyncIterable<string>): Promise<boolean> =>
  pipeline(chunks, process.stdout, { end: false }).then(
    () => true,
    (error: NodeJS.ErrnoException) => (error.code === "EPIPE" ? false : Promise.reject(error)),
  );
