import type { RuleSearch } from "@/core/api/catalog";
import type { TaskDetail } from "@/core/api/tasks";
import { shellWord } from "@/core/shell-word";
import { useCli } from "../data/session";
import { cliCommand } from "../sources/commands";
import { Command } from "../ui/command";

type Searched = RuleSearch["items"][number];

const CLAUDE_CODE_FOLDERS = new Map([
  ["project", ".claude/skills"],
  ["personal", "~/.claude/skills"],
  ["plugin", "~/.claude/plugins"],
]);

/** Otherwise the version is a name that its sender chose, which no text can be matched to. */
export const isHash = (version: string | null) => /^[0-9a-f]{12}$/.test(version ?? "");

/** How to get at the text that a task loaded, where the catalog lacks it. */
export function MissingText({
  item: { skill, basis, version, path },
  task,
}: {
  item: Searched;
  task: TaskDetail;
}) {
  const cli = useCli();
  const scope = task.agent === "claude-code" && task.loads.find((load) => load.skill === skill)?.scope;
  const folder = CLAUDE_CODE_FOLDERS.get(scope || "");
  const isInGit = basis === "other_version" && isHash(version) && path;
  if (!isInGit && basis !== "not_scanned") return null;
  return (
    <div className="mt-2 grid grid-cols-1 gap-1.5">
      <p className="text-muted text-xs">
        {isInGit
          ? "In the skill’s repository, this prints the text that it loaded, and the commit that made it:"
          : `Scan the folder that holds it${folder ? "" : ", in place of DIR"}:`}
      </p>
      <Command name="the command">
        {isInGit
          ? `${cli} versions ${shellWord(path)} ${version}`
          : cliCommand(cli, `scan ${folder ?? "DIR"}`)}
      </Command>
    </div>
  );
}
