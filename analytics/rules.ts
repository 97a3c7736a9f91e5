import type { RuleSearch } from "@/core/api/catalog";
import { foldCase, searchWords } from "@/core/search-words";
import { skillsInContext, type TaskFacts } from "@/core/task-facts";
import type { Tables } from "@/db/store";
import type { ReportContext } from "./period";
import { requireTask } from "./task";

const MOST_MATCHES = 30;
const LONGEST_LINE = 1_000;

type Item = RuleSearch["items"][number];

/** Searches the text of each skill that was in a task's context, as that text was then. */
export function getRules(
  { tables }: ReportContext,
  query: { task_id: string; session_id?: string; q?: string },
): RuleSearch {
  const { facts } = requireTask(tables, query);
  const words = searchWords(query.q ?? "");
  const items = skillsInContext(facts).flatMap((skill) =>
    versionsIn(facts, skill).map((version): Item => {
      const { id = null, path = null, basis } = textOfThatDay(tables, skill, version, facts.start);
      const matches = findLines(tables.catalog.revisionOf(id)?.text ?? "", words);
      return {
        skill,
        version: version ?? null,
        revision: id,
        basis,
        path,
        matches: matches.slice(0, MOST_MATCHES),
        total: matches.length,
      };
    }),
  );
  return { items: items.sort((a, b) => Number(b.total > 0) - Number(a.total > 0)) };
}

function versionsIn({ loads, threads }: TaskFacts, skill: string): (string | undefined)[] {
  const bodies = [...threads.flatMap((thread) => thread.carried), ...loads].filter(
    (body) => body.skill === skill,
  );
  const versions = [...new Set(bodies.flatMap((body) => body.version ?? []))];
  return versions.length > 0 ? versions : [undefined];
}

function textOfThatDay({ catalog }: Tables, skill: string, version: string | undefined, time: number) {
  const copies = catalog.current().skills.get(skill)?.copies ?? [];
  const all = catalog.revisionsOf(copies.map((copy) => copy.id));
  const same = all.filter((revision) => revision.version === version);
  const candidates = same.length > 0 ? same : all;
  // The latest scanned by then, or else the first ever scanned.
  const chosen = candidates.find((revision) => revision.seenAt <= time) ?? candidates.at(-1);
  const basis: Item["basis"] = !chosen
    ? "not_scanned"
    : same.length > 0
      ? "same_version"
      : version
        ? "other_version"
        : "by_date";
  return { id: chosen?.id, path: copies.find((copy) => copy.id === chosen?.copy)?.path, basis };
}

function findLines(text: string, words: string[]): Item["matches"] {
  return text
    .split("\n")
    .map((line, index) => {
      const folded = foldCase(line);
      return {
        line: index + 1,
        text: line.slice(0, LONGEST_LINE),
        hits: words.filter((word) => folded.includes(word)).length,
      };
    })
    .filter(({ hits }) => hits > 0)
    .sort((a, b) => b.hits - a.hits)
    .map(({ hits: _, ...match }) => match);
}
