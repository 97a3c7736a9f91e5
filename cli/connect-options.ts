import { createInterface } from "node:readline/promises";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { Agent } from "@/collector/agents/agent";
import type { Change } from "@/collector/connect/changes";
import { describeChanges } from "@/collector/connect/describe-changes";

export interface ChangeOptions {
  yes?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

export const withChangeOptions = (command: Command) =>
  command.option("-y, --yes", "do not ask").option("--dry-run", "only show the change");

function parseShare(value: string): number {
  const [, figure, percent] = /^(\d*\.?\d+) ?(%?)$/.exec(value.trim()) ?? [];
  const share = Number(figure) / (percent ? 100 : 1);
  if (share <= 1) return share;
  throw new InvalidArgumentError("Give a share from 0 to 1, such as 0.1, or a percentage such as 10%.");
}

export const askRateOption = () =>
  new Option("--ask-rate <share>", "after what share of tasks to ask for a rating (default: 0.1)").argParser(
    parseShare,
  );

/** Undefined where the user named no server, so that the saved one stands. */
export const givenUrl = (command: Command): string | undefined =>
  command.getOptionValueSource("url") === "default" ? undefined : command.opts().url;

export function agentsNamed(names: string[], agents: readonly Agent[]): Agent[] {
  return [...new Set(names.map((name) => name.toLowerCase()))].map((name) => {
    const agent = agents.find((known) => known.name === name);
    if (agent) return agent;
    throw new Error(
      `There is no collector for "${name}". Name one of: ${agents.map((it) => it.name).join(", ")}.`,
    );
  });
}

export const canAsk = ({ yes, dryRun, json }: ChangeOptions) =>
  !yes && !dryRun && !json && process.stdin.isTTY === true && process.stdout.isTTY === true;

/** Enter means yes. Ctrl-C and Ctrl-D mean no. */
export async function confirm(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const closed = new Promise<string>((resolve) => terminal.once("close", () => resolve("no")));
  const answer = await Promise.race([terminal.question(`${question} [Y/n] `).catch(() => "no"), closed]);
  terminal.close();
  return /^(?:y|yes)?$/i.test(answer.trim());
}

/** Shows the change, and says whether to make it. */
export async function approve(changes: Change[], home: string, options: ChangeOptions): Promise<boolean> {
  if (changes.length === 0) return !options.dryRun;
  if (!options.json) console.log(`The change:\n${describeChanges(changes, home)}\n`);
  if (options.dryRun) return false;
  if (options.yes) return true;
  if (canAsk(options)) return confirm("Make this change?");
  throw new Error("Nothing was changed, as there is no terminal to ask on. Add --yes to make the change.");
}
