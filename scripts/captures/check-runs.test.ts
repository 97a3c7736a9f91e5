import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { checkRuns } from "./check-runs";
import { findRuns } from "./find-runs";

const FORMATS = join(import.meta.dirname, "../../ingest/formats");
const scratch = mkdtempSync(join(tmpdir(), "skillwatch-test-"));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

// Most runs' session files are among the fixtures of their own format.
const runs = findRuns(join(FORMATS, "otlp/fixtures"), scratch).map((run) => {
  const capture = join(FORMATS, run.name.replace("/", "/fixtures/captures/"));
  const places = [run.sessionFiles, join(capture, "session"), join(capture, "transcripts")];
  return { ...run, sessionFiles: places.find(existsSync) };
});

test.each([
  { channels: ["otlp"] },
  { channels: ["session files", "otlp"], seed: 1 },
  { channels: ["session files", "otlp"], seed: 2 },
])(
  "the real agents' captures give their scripts through $channels, order $seed",
  { timeout: 60_000 },
  async (delivery) => {
    const results = await checkRuns(runs, delivery, scratch);
    expect(new Set(runs.map((run) => run.agent)).size).toBe(4);
    expect(results.flatMap((found, index) => found.map((text) => `${runs[index].name}: ${text}`))).toEqual(
      [],
    );
  },
);

test("a capture that lost its requests does not match", async () => {
  const [differences] = await checkRuns([{ ...runs[0], requests: [] }], { channels: ["otlp"] }, scratch);
  expect(differences).toEqual(["wanted 1 tasks, found 0"]);
});
