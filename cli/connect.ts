import { Command, InvalidArgumentError } from "commander";
import type { Agent, Machine } from "@/collector/agents/agent";
import { summarise } from "@/collector/connect/describe-changes";
import type { Config } from "@/collector/hook/profile";
import { LIMITS } from "@/core/limits";
import { ownCommand } from "@/server/own-command";
import {
  agentsNamed,
  approve,
  askRateOption,
  type ChangeOptions,
  canAsk,
  confirm,
  givenUrl,
  withChangeOptions,
} from "./connect-options";
import { withHowToRun } from "./how-to-run";
import { DEFAULT_URL, type ServerOptions, withServerOptions } from "./server-options";

type Options = ServerOptions &
  ChangeOptions &
  Partial<Pick<Config, "prompts" | "user" | "pseudonym">> & { askRate?: number; backfill?: boolean };

export const connectCommand = withChangeOptions(withServerOptions(new Command("connect")))
  .description("Make an agent report to the server. Options that are not given keep their saved values")
  .argument("[agents...]", "such as claude-code, codex, gemini or opencode (default: those found here)")
  .option("--prompts", "send every prompt and reply, and the output of failed scripts")
  .option("--no-prompts", "send a prompt and its reply only with a rating (the default)")
  .option("--user <name>", "your name on every machine (default: git's user.email)", parseUser)
  .option("--pseudonym", "send a hash in place of your name")
  .option("--no-pseudonym", "send your name (the default)")
  .addOption(askRateOption())
  .option("--backfill", "also import the agents' history")
  .option("--no-backfill", "do not offer that")
  .action(connect);

function parseUser(value: string): string {
  if (value.trim().length <= LIMITS.nameLength) return value.trim();
  throw new InvalidArgumentError(`Give a name of at most ${LIMITS.nameLength} characters.`);
}

async function connect(names: string[], options: Options, command: Command): Promise<void> {
  const { AGENTS } = await import("@/collector/agents");
  const { applyChanges } = await import("@/collector/connect/changes");
  const { changesAgent, isConnected, nextConfig, planConnect } = await import("@/collector/connect/plan");
  const { probeServer } = await import("@/collector/connect/probe-server");
  const machine = (await import("@/collector/connect/setup")).thisMachine();

  const key = options.key?.trim();
  if (/[^!-~]/.test(key ?? ""))
    throw new Error("The key has a space or a character that no key has. Copy it again.");
  const config = nextConfig(
    machine,
    {
      ...options,
      url: givenUrl(command),
      key,
      ask_rate: options.askRate,
      command: ownCommand(process.argv[1]),
    },
    DEFAULT_URL,
  );
  const agents = names.length > 0 ? agentsNamed(names, AGENTS) : await offer(AGENTS, machine, options);
  const isFirstTime = agents.some((agent) => !isConnected(machine, agent));
  const changes = agents.length > 0 ? planConnect(machine, agents, config) : [];
  const report = { agents: agents.map(({ name }) => name), url: config.url, changes: changes.map(summarise) };

  if (agents.length === 0 || !(await approve(changes, machine.home, options))) {
    console.log(options.json ? JSON.stringify({ ...report, applied: false }) : "Nothing was changed.");
    return;
  }
  const lines = agents.map((agent) =>
    changesAgent(machine, agent, config)
      ? `Connected ${agent.label} to ${config.url}. ${agent.nextStep}`
      : changes.length > 0
        ? `${agent.label} reports to ${config.url}, with the new settings.`
        : `${agent.label} is already connected to ${config.url}.`,
  );
  applyChanges(changes);
  const server = await probeServer(config);
  if (server.fix) lines.push(`${server.message} Events will wait on this machine. ${server.fix}`);

  const mayOffer = isFirstTime && !server.fix && canAsk(options);
  const wanted = options.backfill ?? (mayOffer ? "ask" : false);
  if (isFirstTime && !wanted) lines.push('"skillwatch connect --backfill" imports earlier sessions.');
  if (!options.json) console.log(withHowToRun(lines.join("\n")));

  const backfill = await importHistory(agents, machine, config, wanted);
  if (options.json) console.log(JSON.stringify({ ...report, applied: true, server, backfill }));
  else if (backfill) console.log((await import("@/collector/describe-import")).describeImport(backfill));
}

/** Where there is no one to ask, a repeat changes the agents that are connected, and adds none. */
async function offer(all: readonly Agent[], machine: Machine, options: Options): Promise<Agent[]> {
  const { isConnected } = await import("@/collector/connect/plan");
  const connected = all.filter((agent) => isConnected(machine, agent));
  const found = all.filter((agent) => !connected.includes(agent) && agent.isPresent(machine));
  if (connected.length + found.length === 0) {
    throw new Error(
      `Found no agent in ${machine.home}. Name one of: ${all.map(({ name }) => name).join(", ")}.`,
    );
  }
  if (!canAsk(options)) return connected.length > 0 ? connected : found;
  for (const agent of found) if (await confirm(`Found ${agent.label}. Connect it?`)) connected.push(agent);
  return connected;
}

async function importHistory(agents: Agent[], machine: Machine, config: Config, wanted: boolean | "ask") {
  if (!wanted) return undefined;
  const { backfill, historyOf } = await import("@/collector/connect/backfill");
  const paths = agents.flatMap((agent) => historyOf(machine, agent));
  if (wanted === "ask" && (paths.length === 0 || !(await confirm("Import earlier sessions too?"))))
    return undefined;
  return backfill(paths, config);
}
