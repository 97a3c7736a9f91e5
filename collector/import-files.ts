import { sep } from "node:path";
import type { IngestReply } from "@/core/api/ingest";
import type { ImportReply } from "@/core/api/triage";
import { sumOf } from "@/core/collections";
import { EVENT_TYPES } from "@/core/events";
import { Refusal } from "@/core/refusal";
import { FORMATS } from "@/ingest/formats";
import type { Format, FormatReader, ReadOptions, Sink } from "@/ingest/formats/format";
import { createBatcher, type EventBatcher, type Place } from "./event-batcher";
import { closeQueue, type FileQueue, queueFiles, takeFiles } from "./file-queue";
import { type FoundFile, findFiles } from "./find-files";
import { createLinkFollower } from "./follow-links";
import { isFeedbackCsv, readFeedbackFile } from "./import-feedback";
import { addSummary, emptySummary, type ImportSummary, skip, tally } from "./import-summary";
import { readBytes } from "./read-bytes";
import { isDatabase, readDatabase } from "./read-database";
import { readForkBase } from "./read-fork-base";
import { type Decoded, readRecords } from "./read-records";
import { readSideFile } from "./read-side-file";

export interface ImportOptions extends Omit<ReadOptions, "file"> {
  post(events: string[]): Promise<IngestReply>;
  /** Without it, spreadsheets are in no known format. */
  postFeedback?(csv: string): Promise<ImportReply>;
  onProgress?(bytesRead: number, totalBytes: number): void;
  /** Without it, one thread reads everything. */
  secondThread?: SecondThread;
}

/** Runs `importQueue` beside this thread, until it ends or the signal stops it. */
export type SecondThread = (
  queue: FileQueue,
  onBytes: Run["onBytes"],
  signal: AbortSignal,
) => Promise<ImportSummary>;

/** Less is read before another thread has warmed up. */
const BYTES_FOR_TWO_THREADS = 64 * 1024 * 1024;

/** A file that shows no known format in this many lines has none. */
const LINES_TO_RECOGNISE = 1_000;

interface Run {
  options: ImportOptions;
  summary: ImportSummary;
  batcher: EventBatcher;
  followLinks: ReadOptions["followLinks"];
  onBytes(bytes: number): void;
  /** The latest main file of a session, for its companions, which follow it. */
  main?: { format: Format; folder: string; state: unknown };
}

type Progress = Pick<Run, "options" | "summary" | "onBytes">;

/** Reads files and folders, and posts their events. Only a path that is missing, or the server, can stop it. */
export async function importFiles(paths: string[], options: ImportOptions): Promise<ImportSummary> {
  const summary = emptySummary();
  const files = await findFiles(paths, (file, error) => skipUnreadable(summary, file, error));
  const totalBytes = sumOf(files, ({ bytes }) => bytes);
  let bytesRead = 0;
  function onBytes(bytes: number) {
    bytesRead += bytes;
    options.onProgress?.(bytesRead, totalBytes);
  }
  const sheets = new Set<FoundFile>();
  for (const file of files) if (options.postFeedback && (await isFeedbackCsv(file))) sheets.add(file);

  const queue = queueFiles(files.filter((file) => !sheets.has(file)));
  const isLarge = queue.groups.length > 1 && totalBytes >= BYTES_FOR_TWO_THREADS;
  const stop = new AbortController();
  const parts = await Promise.all([
    importQueue(queue, options, onBytes),
    ...(isLarge && options.secondThread ? [options.secondThread(queue, onBytes, stop.signal)] : []),
  ]).finally(() => {
    closeQueue(queue);
    stop.abort();
  });
  for (const part of parts) addSummary(summary, part);
  // Last, so that their rows find the tasks of the other files.
  for (const sheet of sheets) await importSheet({ options, summary, onBytes }, sheet);
  return summary;
}

/** One thread's part of an import. */
export async function importQueue(
  queue: FileQueue,
  options: ImportOptions,
  onBytes: Run["onBytes"],
): Promise<ImportSummary> {
  const summary = emptySummary();
  const batcher = createBatcher(options.post, (reply, places) => {
    summary.accepted += reply.accepted;
    summary.duplicates += reply.duplicates;
    for (const { index, message } of reply.rejected) skip(summary, "rejected_event", places[index], message);
  });
  const run: Run = { options, summary, batcher, followLinks: createLinkFollower(), onBytes };
  for (const file of takeFiles(queue)) await importFile(run, file);
  await batcher.finish();
  return summary;
}

async function importSheet(run: Progress, { path: file }: FoundFile): Promise<void> {
  const { summary, options } = run;
  try {
    const reply = await options.postFeedback?.(await readFeedbackFile(file, (bytes) => advance(run, bytes)));
    if (reply) summary.feedback = [...(summary.feedback ?? []), { file, ...reply }];
  } catch (error) {
    if (error instanceof Refusal) {
      summary.failed_files += 1;
      skip(summary, "refused_sheet", { file }, error.message.replaceAll("\n", " "));
    } else if ((error as NodeJS.ErrnoException).code) skipUnreadable(summary, file, error);
    else throw error;
  }
}

function advance({ summary, onBytes }: Progress, bytes: number): void {
  summary.bytes += bytes;
  onBytes(bytes);
}

async function importFile(run: Run, found: FoundFile): Promise<void> {
  const { path: file, named } = found;
  const { summary, batcher } = run;
  const before: Decoded[] = [];
  let place: Place = { file };
  let reader: FormatReader | undefined;

  const sink: Sink = {
    event(event) {
      if (EVENT_TYPES.includes(event.type)) tally(summary.events, event.type);
      batcher.add(event, place);
    },
    omit: (kind) => skip(summary, kind),
  };

  function take(opened: FormatReader, decoded: Decoded) {
    place = { file, line: decoded.line || undefined };
    if ("fault" in decoded) {
      skip(summary, decoded.fault, place);
      opened.lose();
      return;
    }
    summary.records += 1;
    try {
      opened.read(decoded.record);
    } catch {
      // Valid JSON can still be beyond reading, such as brackets nested a million deep.
      skip(summary, "damaged_line", place);
      opened.lose();
    }
  }

  const failuresBefore = summary.failed_files;
  for await (const batch of arranged(recordsOf(run, found))) {
    for (const decoded of batch) {
      if (reader) take(reader, decoded);
      else {
        before.push(decoded);
        reader = "record" in decoded ? openReader(run, file, decoded.record, sink) : undefined;
        if (reader) for (const earlier of before.splice(0)) take(reader, earlier);
      }
    }
    if (before.length > LINES_TO_RECOGNISE) break;
    await batcher.drain();
  }

  reader?.flush();
  if (reader || summary.failed_files > failuresBefore) return;
  skip(summary, before.length === 0 ? "empty_file" : "unknown_file", named ? { file } : undefined);
  if (named && before.length > 0) summary.failed_files += 1;
}

function openReader(run: Run, file: string, record: unknown, sink: Sink): FormatReader | undefined {
  const format = FORMATS.find((candidate) => candidate.recognises(record));
  if (!format) return undefined;
  tally(run.summary.files, format.name);
  const { prompts, identify } = run.options;
  const main = run.main?.format === format && file.startsWith(run.main.folder) ? run.main : undefined;
  const options = { prompts, identify, file, readSideFile, readForkBase, followLinks: run.followLinks };
  const reader = format.open(options, sink, { main: main?.state });
  const folder = format.companionFolder?.(file);
  if (folder && !main) run.main = { format, folder: folder + sep, state: reader.state };
  return reader;
}

/** A format that cannot be read in the order of its lines is held whole. */
async function* arranged(batches: AsyncIterable<Decoded[]>): AsyncIterable<Decoded[]> {
  const held: unknown[] = [];
  let format: Format | undefined;
  for await (const batch of batches) {
    const records =
      format && !format.arrange ? [] : batch.flatMap((it) => ("record" in it ? [it.record] : []));
    for (const record of records) format ??= FORMATS.find((candidate) => candidate.recognises(record));
    if (format?.arrange) for (const record of records) held.push(record);
    yield format?.arrange ? batch.filter((it) => "fault" in it) : batch;
  }
  for (const record of format?.arrange?.(held) ?? []) yield [{ line: 0, record }];
}

/** Ends early where the file cannot be read further. */
async function* recordsOf(run: Run, found: FoundFile): AsyncIterable<Decoded[]> {
  const { path: file } = found;
  const onProgress = (bytes: number) => advance(run, bytes);
  try {
    if (await isDatabase(file))
      yield* readDatabase(file, (share) => onProgress(Math.floor(share * found.bytes)));
    else yield* readRecords(await readBytes(file, onProgress));
  } catch (error) {
    skipUnreadable(run.summary, file, error);
  }
}

function skipUnreadable(summary: ImportSummary, file: string, error: unknown): void {
  summary.failed_files += 1;
  skip(summary, "unreadable_file", { file }, (error as NodeJS.ErrnoException).code);
}
