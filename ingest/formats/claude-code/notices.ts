import type { Reading } from "./reading";
import { type Row, tagged } from "./row";
import { failScript } from "./skill-files";
import type { Task } from "./state";

/** Reads the notice of a background job. Returns the task that started the job, if it is known. */
export function readNotice(reading: Reading, row: Row, text: string): Task | undefined {
  const { task: running, waiting } = reading.thread;
  const keys = [tagged(text, "tool-use-id"), tagged(text, "task-id")];
  for (const task of running ? [running, ...waiting] : waiting) {
    const job = task.jobs.find((started) => started.keys.some((key) => keys.includes(key)));
    if (!job) continue;
    const [id = row.uuid] = job.keys;
    if (job.script && tagged(text, "status") === "failed") {
      const exitCode = /exit code (\d+)\)?$/.exec(tagged(text, "summary") ?? "")?.[1];
      failScript(reading, { id, time: row.time, script: job.script, exitCode, output: "" }, task);
    }
    return task;
  }
  return undefined;
}
