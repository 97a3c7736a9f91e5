import cliProgress from "cli-progress";
import { printable, quote } from "@/catalog/safe-text";
import type { Case } from "@/core/eval-case";
import type { RunOptions } from "@/evals/runner/run-plan";

/** A bar on a terminal, and a line for each attempt in a log. */
export function showProgress(total: number, cases: Case[]): Pick<RunOptions, "onAttempt"> & { stop(): void } {
  const options = {
    format: "Running {bar} {value}/{total}, {missed} not passed",
    stream: process.stderr,
    clearOnComplete: true,
    linewrap: true,
  };
  const bar = new cliProgress.SingleBar(options, cliProgress.Presets.shades_classic);
  const prompts = new Map(cases.map(({ id, prompt }) => [id, quote(prompt)]));
  let missed = 0;
  bar.start(total, 0, { missed });
  return {
    onAttempt({ caseId, attempt, done, total: now }) {
      if (attempt.status !== "passed") missed += 1;
      bar.setTotal(now);
      bar.update(done, { missed });
      const arm = attempt.forced.length > 0 ? ` with ${attempt.forced.join(" and ")}` : "";
      const step = done > total ? `recheck ${done - total}` : `${done}/${total}`;
      if (!process.stderr.isTTY)
        console.error(printable(`[${step}] ${attempt.status}: ${caseId}${arm} ${prompts.get(caseId)}`));
    },
    stop: () => bar.stop(),
  };
}
