import clsx from "clsx";
import { parseAsString, useQueryState } from "nuqs";
import { useState } from "react";
import type { RuleSearch } from "@/core/api/catalog";
import type { TaskDetail } from "@/core/api/tasks";
import { useReport } from "../data/use-report";
import { useLinks } from "../filters/use-links";
import { Button } from "../ui/button";
import { formatCount, plural } from "../ui/format-numbers";
import { Link } from "../ui/link";
import { Loaded } from "../ui/loaded";
import { Panel } from "../ui/panel";
import { LONGEST_SEARCH, SearchBox } from "../ui/search-box";
import { SkillName } from "../ui/skill-name";
import { SourceText } from "../ui/source-text";
import { Version } from "../ui/version";
import { isHash, MissingText, type Searched } from "./missing-text";

/** Which text was searched, and whether to doubt that it is the one that the task had. */
function basisOf(
  { basis, version, scanned_at }: Searched,
  task: TaskDetail,
): [words: string, isDoubtful: boolean] {
  if (basis === "same_version") return ["The very text that it loaded", false];
  if (basis === "not_scanned") return ["Not searched: this skill was never scanned", false];
  if (isHash(version)) return ["This version was never scanned: any lines below are from another", true];
  const cause = version ? "a version’s name matches no text" : "the task named no version";
  return Date.parse(scanned_at ?? "") > Date.parse(task.started_at)
    ? [`A text scanned after this task, which may have changed since: ${cause}`, true]
    : [`The last text scanned before this task: ${cause}`, false];
}

/** What a refusal usually goes back to, for when its words are not known. */
const PROHIBITIONS =
  'never "do not" "don\'t" "must not" refuse decline forbid "not allowed" 禁止 不要 不得 拒绝';

const LINES_SHOWN = 5;

export function RulesPanel({ task }: { task: TaskDetail }) {
  const [q, setQ] = useQueryState("q", parseAsString.withDefault(""));
  const forbids = q === PROHIBITIONS;
  const reply = task.reply
    ?.replace(/[\s"]+/g, " ")
    .slice(0, LONGEST_SEARCH)
    .toWellFormed();
  const report = useReport<RuleSearch>(`/tasks/${encodeURIComponent(task.task_id)}/rules`, {
    session_id: task.session_id,
    q: q.trim(),
  });
  return (
    <Panel title="Why did it do that?" term="rules">
      <div className="flex flex-wrap gap-2 px-4 pb-3">
        <SearchBox
          wide
          label="Search the skills that were in context"
          value={forbids ? "" : q}
          onChange={setQ}
        />
        {reply && <Button onClick={() => setQ(reply)}>Words of the reply</Button>}
        <Button
          variant={forbids ? "primary" : undefined}
          aria-pressed={forbids}
          onClick={() => setQ(forbids ? null : PROHIBITIONS)}
        >
          What they forbid
        </Button>
      </div>
      <Loaded report={report} height={45 * task.in_context.length}>
        {({ items }) => (
          <ul>
            {items.map((item) => (
              <Matches
                key={JSON.stringify([item.skill, item.version, q])}
                item={item}
                task={task}
                isSearched={q.trim() !== ""}
              />
            ))}
          </ul>
        )}
      </Loaded>
    </Panel>
  );
}

function Matches({ item, task, isSearched }: { item: Searched; task: TaskDetail; isSearched: boolean }) {
  const { skill, version, revision, total } = item;
  const [basis, isDoubtful] = basisOf(item, task);
  const [isOpen, setOpen] = useState(false);
  const matches = isOpen ? item.matches : item.matches.slice(0, LINES_SHOWN);
  const links = useLinks();
  const text = (line?: number) =>
    links.skill(skill, { tab: "text", revision, line, doubt: isDoubtful || undefined });
  return (
    <li className="border-t px-4 py-3">
      <div className="flex flex-wrap items-baseline gap-x-3">
        <SkillName name={skill} />
        {version && <Version value={version} />}
        <span
          className={clsx("text-xs max-sm:order-last max-sm:w-full", isDoubtful ? "text-warn" : "text-muted")}
        >
          <Link href={text()} className="drill">
            {basis}
          </Link>
        </span>
        {isSearched && revision !== null && (
          <span className="ml-auto text-muted text-xs">
            {total > matches.length && `${formatCount(matches.length)} of `}
            {total === 0 ? "No match" : plural(total, "line")}
          </span>
        )}
      </div>
      {matches.length > 0 && (
        <ol className="mt-2 overflow-hidden rounded-lg border bg-canvas font-mono text-xs leading-5">
          {matches.map((match) => (
            <li key={match.line}>
              <Link href={text(match.line)} className="flex py-1 pr-3 -outline-offset-2 hover:bg-wash">
                <span className="w-12 shrink-0 pr-4 text-right text-muted">
                  <span className="sr-only">Line </span>
                  {match.line}{" "}
                </span>
                <span className="user-text min-w-0">
                  <SourceText text={match.text} words={match.words} />
                </span>
              </Link>
            </li>
          ))}
        </ol>
      )}
      {matches.length < item.matches.length && (
        <Button variant="quiet" className="mt-1" onClick={() => setOpen(true)}>
          Show more lines
        </Button>
      )}
      {(isSearched || (isDoubtful && isHash(version))) && <MissingText item={item} task={task} />}
    </li>
  );
}
