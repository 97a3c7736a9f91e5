import type { List } from "@/core/api/common";
import type { ErrorGroup } from "@/core/api/errors";
import type { SkillScopedQuery } from "@/core/api/summary";
import { compareText, groupBy } from "@/core/collections";
import { formatTime } from "@/core/days";
import { firstFailureFinder, getFailures } from "@/db/queries/failures";
import { pageOf } from "./paging";
import { openPeriod, type ReportContext } from "./period";

/** Failures by cause, the most frequent first. */
export function getErrors(context: ReportContext, query: SkillScopedQuery): List<ErrorGroup> {
  const { tables, selection } = openPeriod(context, query);
  const firstOf = firstFailureFinder(tables);
  const groups = [...groupBy(getFailures(tables, selection, query.skill), (failure) => failure.cause)].sort(
    ([causeA, a], [causeB, b]) => b.length - a.length || compareText(causeA, causeB),
  );

  const page = pageOf(groups, query);
  const items = page.items.map(([cause, failures]) => {
    const latest = failures[0] as (typeof failures)[number];
    const first = firstOf(cause) ?? latest;
    return {
      cause,
      skill: latest.skill,
      kind: latest.kind,
      path: latest.path,
      exit_code: latest.exitCode,
      message: tables.events.reportAt<"skill.failed">(latest.messageRow)?.message ?? null,
      failures: failures.length,
      tasks: new Set(failures.map((failure) => failure.task)).size,
      first_seen: formatTime(first.time),
      last_seen: formatTime(latest.time),
      first_version: first.version,
      versions: [...new Set(failures.flatMap((failure) => failure.version ?? []))],
    };
  });
  return { ...page, items };
}
