// Imports a generated transcript into a real server: npx tsx bench/import.ts [MEGABYTES]
import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { appendFileSync, createReadStream, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { importFiles } from "@/collector/import-files";
import { postEvents } from "@/collector/post-events";

const SAMPLE = fileURLToPath(
  new URL("../ingest/formats/claude-code/fixtures/captures/script-fails/transcripts", import.meta.url),
);

/** A task loads a skill, reads a file and runs a script. Tool output brings it to a real task's 150 KB. */
function generate(file: string, bytes: number): number {
  const sample = readFileSync(join(SAMPLE, readdirSync(SAMPLE)[0] ?? ""), "utf8");
  const session = randomUUID();
  const padding =
    `${JSON.stringify({ type: "progress", text: "a line of a tool's output\n".repeat(130) })}\n`.repeat(40);
  const start = Date.now() - 20 * 86_400_000;
  let tasks = 0;
  for (let size = 0; size < bytes; tasks++) {
    let row = 0;
    const task = sample
      .replace(/("(?:uuid|promptId|turnPromptId|id|tool_use_id|sourceToolUseID)":"[^"]+)/g, `$1-${tasks}`)
      .replace(/(?<="sessionId":")[^"]+/g, session)
      .replace(/(?<="timestamp":")[^"]+/g, () =>
        new Date(start + tasks * 20_000 + row++ * 100).toISOString(),
      );
    appendFileSync(file, task + padding);
    size += task.length + padding.length;
  }
  return tasks;
}

/** Each measurement has a process of its own, so that the peak is its own. */
async function measure(file: string, url: string | undefined) {
  const started = performance.now();
  if (url)
    await importFiles([file], {
      prompts: false,
      identify: () => ({}),
      post: (events) => postEvents({ url }, events),
    });
  else for await (const line of createInterface({ input: createReadStream(file) })) JSON.parse(line);
  const seconds = ((performance.now() - started) / 1000).toFixed(1);
  console.log(`${seconds} s, peak ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`);
}

async function compare(megabytes: number) {
  const { startServer } = await import("@/server/start");
  const folder = mkdtempSync(join(tmpdir(), "skillwatch-bench-"));
  const server = await startServer({ dataDir: join(folder, "data"), port: 0, pages: "none" });
  const file = join(folder, "session.jsonl");
  const run = async (...words: string[]) => {
    const command = [...process.execArgv, fileURLToPath(import.meta.url), "measure", file, ...words];
    return (await promisify(execFile)(process.execPath, command)).stdout.trim();
  };
  try {
    const tasks = generate(file, megabytes * 1024 * 1024);
    console.log(`${megabytes} MB, ${tasks} tasks in one session`);
    console.log(`read and parse: ${await run()}`);
    console.log(`import:         ${await run(server.url)}`);
    const stored = await (await fetch(`${server.url}/api/v1/summary`)).json();
    if ([stored.tasks, stored.loads, stored.failures].some((count) => count !== tasks)) {
      throw new Error(`The server holds ${JSON.stringify(stored)}`);
    }
  } finally {
    await server.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

const [first = "1024", file = "", url] = process.argv.slice(2);
await (first === "measure" ? measure(file, url) : compare(Number(first)));
