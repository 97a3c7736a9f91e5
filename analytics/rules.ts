import { findLines } from "@/catalog/similarity/find-lines";
import type { RuleSearch } from "@/core/api/catalog";
import { formatTime } from "@/core/days";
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
  const bodies = skillsInContext(facts).flatMap((skill) =>
    versionsIn(facts, skill).map((version) => {
      const { id = null, path = null, basis, seenAt } = textOfThatDay(tables, skill, version, facts.start);
      return {
        skill,
        version: version ?? null,
        revision: id,
        basis,
        scanned_at: seenAt === undefined ? null : formatTime(seenAt),
        path,
      };
    }),
  );
  const found = findLines(
    bodies.map(({ revision }) => tables.catalog.revisionOf(revision)?.text ?? ""),
    query.q ?? "",
  );
  const items = bodies
    .map((body, index) => ({ body, lines: found[index] ?? [] }))
    .sort((a, b) => (b.lines[0]?.score ?? 0) - (a.lines[0]?.score ?? 0))
    .map(
      ({ body, lines }): Item => ({
        ...body,
        matches: lines
          .slice(0, MOST_MATCHES)
          .map(({ line, text, words }) => ({ line, text: text.slice(0, LONGEST_LINE), words })),
        total: lines.length,
      }),
    );
  return { items };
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
  return {
    id: chosen?.id,
    seenAt: chosen?.seenAt,
    path: copies.find((copy) => copy.id === chosen?.copy)?.path,
    basis,
  };
}
