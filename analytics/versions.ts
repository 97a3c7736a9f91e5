import type { List } from "@/core/api/common";
import type { VersionRow, VersionsQuery } from "@/core/api/skills";
import { compareText } from "@/core/collections";
import { formatDay } from "@/core/days";
import { UNKNOWN } from "@/core/rollups";
import { outcomesOf } from "./outcomes";
import { pageOf } from "./paging";
import { openPeriod, type ReportContext } from "./period";

/** Newest first. */
export function getVersions(context: ReportContext, query: VersionsQuery): List<VersionRow> {
  const rows = openPeriod(context, query)
    .totals.sum("versions", ["version"], query.skill)
    .sort((a, b) => b.firstDay - a.firstDay || b.lastDay - a.lastDay || compareText(b.version, a.version))
    .map((row) => ({
      version: row.version === UNKNOWN ? null : row.version,
      first_seen: formatDay(row.firstDay),
      last_seen: formatDay(row.lastDay),
      loads: row.loads,
      failures: row.failures,
      tokens: row.sizedLoads > 0 ? Math.round(row.tokens / row.sizedLoads) : null,
      outcomes: outcomesOf(row.hits, row),
    }));
  return pageOf(rows, query);
}
