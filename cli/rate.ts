import { Command } from "commander";
import type { Rated } from "@/collector/connect/rate-task";
import { givenUrl } from "./connect-options";
import { withHowToRun } from "./how-to-run";
import { type ServerOptions, withServerOptions } from "./server-options";

type Options = ServerOptions & { task?: string };

export const rateCommand = withServerOptions(new Command("rate"))
  .description("Rate the latest task of a connected agent in this folder. This sends its prompt and answer")
  .argument("<rating>", "good or bad")
  .argument("[comment...]", "what went well or wrong")
  .option("--task <id>", "rate this task instead")
  .action(async (word: string, words: string[], options: Options, command: Command) => {
    const { AGENTS } = await import("@/collector/agents");
    const { ago } = await import("@/collector/connect/check-delivery");
    const { rateLocalTask, rateRemoteTask } = await import("@/collector/connect/rate-task");
    const { allProfiles } = await import("@/collector/hook/profile");
    const { parseVerdict } = await import("@/collector/hook/question");

    const verdict = parseVerdict([word, ...words].join(" "));
    if (!verdict)
      throw new Error('Nothing was rated. Type "skillwatch rate good" or "skillwatch rate bad <why>".');
    const url = givenUrl(command);
    const profiles = allProfiles()
      .filter(({ config }) => url === undefined || config.url === url)
      .map(({ folder, config }) => ({ folder, config: { ...config, key: options.key ?? config.key } }));

    const { task } = options;
    const rated =
      (await rateLocalTask(profiles, AGENTS, { folder: process.cwd(), task }, verdict)) ??
      (task && (await rateRemoteTask(profiles[0]?.config ?? options, task, verdict)));
    if (!rated) {
      const forServer = url ? ` to ${url}` : "";
      throw new Error(
        `No agent has finished a task in ${process.cwd()} since it was connected${forServer}. Name an earlier task with --task, or run "skillwatch doctor".`,
      );
    }
    const origin = [rated.agent, rated.time && ago(rated.time)].filter(Boolean).join(", ");
    const text = `Rated task ${rated.task_id}${origin && ` (${origin})`} ${verdict.rating}. ${describeDelivery(rated)}`;
    console.log(options.json ? JSON.stringify({ rating: verdict.rating, ...rated }) : withHowToRun(text));
  });

function describeDelivery({ with_prompt, with_answer, delivered }: Rated): string {
  const texts = [with_prompt && "prompt", with_answer && "answer"].filter(Boolean).join(" and ");
  const what = texts
    ? `with the task's ${texts}`
    : "without the task's prompt and answer, which no collector here has seen";
  return delivered
    ? `The rating was sent ${what}.`
    : `The server has not taken it yet ("skillwatch doctor" says why). It will be sent ${what}.`;
}
