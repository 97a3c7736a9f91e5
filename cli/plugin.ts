import { resolve } from "node:path";
import { Command } from "commander";
import { askRateOption, givenUrl } from "./connect-options";
import { type ServerOptions, withServerOptions } from "./server-options";

type Options = ServerOptions & { askRate?: number; prompts?: boolean; pseudonym?: boolean };

export const pluginCommand = withServerOptions(new Command("plugin"))
  .description("Write a Claude Code marketplace from which a team installs the collector. It holds no key")
  .argument("<dir>", "a new folder, or a marketplace to add the plugin to")
  .addOption(askRateOption())
  .option("--pseudonym", "by default, send a hash in place of each person's name")
  .option("--prompts", "by default, send every prompt and reply")
  .action(async (dir: string, options: Options, command: Command) => {
    const { writeTeamMarketplace } = await import("@/collector/agents/claude-code/team-marketplace");
    const { DEFAULTS } = await import("@/collector/hook/profile");
    const url = givenUrl(command);
    if (!url) throw new Error("Give the address at which the team reaches the server, with --url.");
    const { askRate: ask_rate = DEFAULTS.ask_rate, prompts = false, pseudonym = false } = options;

    const folder = resolve(dir);
    const plugin = writeTeamMarketplace(folder, { url, ask_rate, prompts, pseudonym });
    const steps = [
      `Wrote the plugin to ${folder}. Share the folder, or push it to a repository. Each person then runs:`,
      "  claude plugin marketplace add FOLDER-OR-REPOSITORY",
      `  claude plugin install ${plugin}${options.key ? " --config key=KEY" : ""}`,
    ];
    console.log(options.json ? JSON.stringify({ folder, plugin, url, ask_rate }) : steps.join("\n"));
  });
