import type { RuleSearch } from "@/core/api/catalog";
import type { TaskDetail } from "@/core/api/tasks";
import { shellWord } from "@/core/shell-word";
import { useCli } from "../data/session";
import { cliCommand } from "../sources/commands";
import { Command } from "../ui/command";

export type Searched = RuleSearch["items"][number];
type Step = [advice: string, command: string];

const CLAUDE_CODE_FOLDERS = new Map([
  ["project", ".claude/skills"],
  ["personal", "~/.claude/skills"],
  ["plugin", "~/.claude/plugins"],
]);

/** Otherwise the version is a name that its sender chose, which no text can be matched to. */
export const isHash = (version: string | null) => /^[0-9a-f]{12}$/.test(version ?? "");

function scanStep(cli: string, { skill }: Searched, { agent, loads, project }: TaskDetail): Step {
  const scope = agent === "claude-code" && loads.find((load) => load.skill === skill)?.scope;
  const folder = CLAUDE_CODE_FOLDERS.get(scope || "");
  const command = cliCommand(cli, `scan ${folder ?? "DIR"}`);
  if (!folder) return ["Scan the folder that holds it, in place of DIR:", command];
  const place =
    scope === "project" ? `In the root folder of ${project ?? "its project"}` : "On its user’s machine";
  return [`${place}, scan it:`, command];
}

function gitStep(cli: string, path: string, version: string | null, time: string): Step {
  const command = `${cli} versions ${shellWord(path)}`;
  return isHash(version)
    ? [
        "In the skill’s repository, this prints the text that it loaded, and the commit that made it:",
        `${command} ${version}`,
      ]
    : [
        "In the skill’s repository, this prints the text that its branch had at the time:",
        `${command} --at ${time}`,
      ];
}

/** How to get at the text that a task loaded, where the catalog may lack it. */
export function MissingText({ item, task }: { item: Searched; task: TaskDetail }) {
  const cli = useCli();
  if (item.basis === "same_version") return null;
  const [advice, command] = item.path
    ? gitStep(cli, item.path, item.version, task.started_at)
    : scanStep(cli, item, task);
  return (
    <div className="mt-2 grid grid-cols-1 gap-1.5">
      <p className="wrap-anywhere text-muted text-xs">{advice}</p>
      <Command name={`the command for ${item.skill}`}>{command}</Command>
    </div>
  );
}
