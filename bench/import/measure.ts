import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startServer } from "@/e2e/support/server";
import { median } from "../middle";
import { inRoot, timeProcess } from "../time-process";
import { writeTranscripts } from "./transcripts";

export interface ImportFigures {
  importSeconds: number;
  bareSeconds: number;
  /** Of the importing process. */
  peakMegabytes: number;
}

const ROUNDS = 3;

async function round(home: string, transcripts: string, written: ReturnType<typeof writeTranscripts>) {
  const bare = await timeProcess(home, [inRoot("bench/import/read-and-parse.mjs"), transcripts]);
  const server = await startServer(["serve", "--no-pages", "--data", mkdtempSync(join(home, "data-"))]);
  try {
    const imported = await timeProcess(home, [
      inRoot("dist/cli.mjs"),
      "import",
      transcripts,
      "--url",
      server.url,
      "--json",
    ]);
    const stored = { ...(await server.get("/api/v1/summary")), records: imported.answer.records };
    const wanted = { ...written, loads: written.tasks, failures: written.tasks, records: bare.answer };
    for (const [name, count] of Object.entries(wanted))
      if (stored[name] !== count) throw new Error(`The import gave ${stored[name]} ${name}, not ${count}.`);
    return { bare, imported };
  } finally {
    await server.stop();
  }
}

/**
 * Runs the built `skillwatch import` into a new server, and a bare reader over the same files, in turns.
 * The times are medians, and the memory is the highest. Throws if a total is wrong.
 */
export async function measureImport(megabytes: number): Promise<ImportFigures> {
  const home = mkdtempSync(join(tmpdir(), "skillwatch-bench-"));
  try {
    const transcripts = join(home, "transcripts");
    mkdirSync(transcripts);
    const written = writeTranscripts(transcripts, megabytes * 2 ** 20);
    const rounds = [];
    while (rounds.length < ROUNDS) rounds.push(await round(home, transcripts, written));
    return {
      importSeconds: median(rounds.map(({ imported }) => imported.seconds)),
      bareSeconds: median(rounds.map(({ bare }) => bare.seconds)),
      peakMegabytes: Math.max(...rounds.map(({ imported }) => imported.megabytes)),
    };
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
