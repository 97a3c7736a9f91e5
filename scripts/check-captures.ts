// Imports every run of every Claude Code capture into a real server, and compares it with expected.json.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startServer } from "@/server/start";
import { compareCapture, type Expected } from "./captures/compare-capture";

const [captures] = process.argv.slice(2);
if (!captures || !existsSync(captures)) {
  console.error("Usage: npx tsx scripts/check-captures.ts CAPTURES_DIR");
  process.exit(2);
}

const scratch = mkdtempSync(join(tmpdir(), "skillwatch-captures-"));
const server = await startServer({ dataDir: join(scratch, "data"), port: 0, pages: "none" });
let runs = 0;
let matches = 0;

function unpacked(capture: string, run: string): string {
  if (existsSync(join(capture, run))) return join(capture, run);
  const folder = mkdtempSync(join(scratch, "run-"));
  execFileSync("tar", ["-xzf", join(capture, `${run}.tar.gz`), "-C", folder]);
  return join(folder, run);
}

try {
  for (const name of readdirSync(captures).sort()) {
    const truth = join(captures, name, "expected.json");
    if (!existsSync(truth)) continue;
    const expected: Expected = JSON.parse(readFileSync(truth, "utf8"));
    for (const run of Object.keys(expected.runs)) {
      const transcripts = join(unpacked(join(captures, name), run), "projects");
      const differences = await compareCapture(server.url, transcripts, expected, run);
      for (const difference of differences) console.log(`${name}/${run}: ${difference}`);
      runs += 1;
      if (differences.length === 0) matches += 1;
    }
  }
} finally {
  await server.close();
  rmSync(scratch, { recursive: true, force: true });
}

console.log(`${matches} of ${runs} runs match`);
process.exitCode = runs > 0 && matches === runs ? 0 : 1;
