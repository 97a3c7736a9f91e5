import { homedir } from "node:os";
import { printable } from "@/catalog/safe-text";
import { sumOf } from "@/core/collections";
import { digest } from "@/core/digest";
import { counted } from "@/core/wording";
import { terminalReport } from "@/evals/reports/terminal";
import { openAgent } from "@/evals/runner/agents";
import { applyGate, type GateRules } from "@/evals/runner/gate";
import { openJournal } from "@/evals/runner/journal";
import { planRun } from "@/evals/runner/plan";
import { runPlan } from "@/evals/runner/run-plan";
import { withScratch } from "@/evals/runner/scratch";
import { libraryHash, readSkillLibrary } from "@/evals/runner/skill-library";
import { findBaseline } from "./baseline";
import { upload, writeResults } from "./deliver";
import { findCaseFiles, prepareOutputs, readAllCases } from "./files";
import { EXIT_CODES, type RunFlags } from "./flags";
import { showProgress } from "./progress";

type Prepared = Awaited<ReturnType<typeof prepare>>;

const note = (text: string) => console.error(`skillwatch: ${printable(text.replace(/\s+/g, " "))}`);

/** Gives the exit code. */
export async function runEvals(files: string[], flags: RunFlags, signal: AbortSignal): Promise<number> {
  function refuse(code: "bad_input" | "no_verdict", message: string): number {
    note(message);
    if (flags.json) console.log(JSON.stringify({ error: { code, message } }));
    if (signal.aborted) return EXIT_CODES.interrupted;
    return code === "bad_input" ? EXIT_CODES.badInput : EXIT_CODES.error;
  }

  const prepared = await prepare(files, flags).catch((error: Error) => error);
  if (prepared instanceof Error) return refuse("bad_input", prepared.message);
  const { agent } = prepared;
  const version = await withScratch((scratch) => agent.check(scratch, signal)).catch((error: Error) => error);
  if (version instanceof Error) return refuse("no_verdict", `Cannot run ${agent.name}. ${version.message}`);
  return run(prepared, version, flags, signal).catch((error: Error) => refuse("no_verdict", error.message));
}

/** Reads and checks all that the user gave. Nothing here costs money. */
async function prepare(files: string[], flags: RunFlags) {
  const agent = openAgent(flags, { environment: process.env, home: homedir(), tokenPrice: flags.tokenPrice });
  if (agent.reportsCost === false && flags.limitsSpend)
    throw new Error(`${agent.name} reports no cost, so a limit on spend needs --token-price.`);
  if (agent.reportsCost === false)
    note(`${agent.name} reports no cost, so without --token-price only turns and time are limited.`);

  const caseFiles = findCaseFiles(files);
  const cases = readAllCases(caseFiles, flags.alone, note);
  const plan = planRun(cases, readSkillLibrary(flags.skills ?? ["."], note), flags, note);
  const baseline =
    flags.baseline === undefined ? undefined : await findBaseline(flags.baseline, flags, plan, agent.name);
  if (flags.baseline !== undefined && !baseline)
    note("The server has no run to compare with yet, so the gate goes without a baseline.");
  prepareOutputs(flags, caseFiles);

  const rules: GateRules = {
    baseline,
    failOnFlaky: flags.failOnFlaky,
    thresholds: {
      pass_rate: flags.minPassRate,
      accuracy: flags.minAccuracy,
      recall: flags.minRecall,
      precision: flags.minPrecision,
      checks: flags.minChecks,
    },
  };
  return { agent, plan, rules };
}

async function run(
  { agent, plan, rules }: Prepared,
  agentVersion: string | null,
  flags: RunFlags,
  signal: AbortSignal,
) {
  const { model, judgeModel, allow = [], repeats, rechecks, concurrency, maxMinutes } = flags;
  const attempts = repeats * sumOf(plan.cases, ({ arms }) => arms.length);
  const size = `${counted(plan.cases.length, "case")}, ${counted(attempts, "attempt")}, ${counted(plan.skills.length, "skill")}`;
  if (flags.dryRun) {
    const found = {
      cases: plan.cases.map(({ id }) => id),
      attempts,
      skills: plan.skills.map(({ name }) => name),
    };
    console.log(flags.json ? JSON.stringify(found) : `Ready to run: ${size}.`);
    return EXIT_CODES.passed;
  }

  note(`Running ${agent.name}: ${size}.`);
  const setup = [
    libraryHash(plan.skills),
    plan.mode,
    agent.name,
    agentVersion,
    flags.command,
    model,
    judgeModel,
    allow.toSorted(),
    flags.maxTurns,
  ];
  const journal = openJournal(
    `${flags.out}.partial`,
    digest(JSON.stringify(setup)),
    flags.resume === true,
    note,
  );
  const progress = showProgress(attempts, plan.cases);
  const remarks: string[] = [];
  const outcome = await runPlan(plan, {
    ...{
      agent,
      agentVersion,
      model,
      judgeModel,
      allow,
      repeats,
      rechecks,
      concurrency,
      maxMinutes,
      journal,
      signal,
    },
    limits: { turns: flags.maxTurns, seconds: flags.timeout, usd: flags.maxAttemptCost },
    maxUsd: flags.maxCost,
    label: flags.label ?? null,
    baseline: rules.baseline,
    note: (text) => remarks.push(text),
    onAttempt: progress.onAttempt,
  }).finally(progress.stop);
  for (const remark of remarks) note(remark);

  const partial = Boolean(outcome.stopped || flags.case || flags.tag) || undefined;
  const verdict = applyGate({ ...outcome.run, partial }, rules, outcome.stopped);
  const { errors, cost_usd } = verdict.scores;
  if (flags.limitsSpend && cost_usd === null && errors === 0)
    note(`${agent.name} reported no cost, so the limits on spend did not apply.`);
  if (writeResults(verdict, flags, note) && errors === 0) journal.remove();
  else note("To repeat only the attempts with no result, run this again with --resume.");

  if (!flags.json) console.log(terminalReport(verdict));
  const page = flags.hasServer && flags.upload && !signal.aborted ? await upload(verdict, flags, note) : null;
  if (flags.json) console.log(JSON.stringify({ ...verdict, page }));
  else if (page) console.log(`The run is in ${flags.out}, and on this page:\n${page}`);
  else if (!flags.hasServer && flags.upload)
    console.log(`The run is in ${flags.out}. With --url, a run also shows on the server's Evals page.`);
  return signal.aborted && outcome.stopped ? EXIT_CODES.interrupted : EXIT_CODES[verdict.gate.status];
}
