import type { List, Paging, ReportFilter } from "@/core/api/common";
import type { RejectionRow } from "@/core/api/sources";
import { groupBy, sumOf } from "@/core/collections";
import { formatTime } from "@/core/days";
import type { RejectionCount } from "@/db/rejection-store";
import { pageOf } from "./paging";
import { openPeriod, type ReportContext } from "./period";

/** What was refused in the period, latest first. Of the filters, a refused event can only be told by agent. */
export function getRejections(context: ReportContext, query: ReportFilter & Paging): List<RejectionRow> {
  const { tables, range } = openPeriod(context, query);
  const days = tables.rejections.within(range).filter(({ agent }) => (query.agent ?? agent) === agent);
  const groups = groupBy(days, ({ agent, source, reason }) => JSON.stringify([agent, source, reason]));
  const rows = [...groups.values()].map((group) => {
    const { agent, source, reason, lastTime, lastMessage } = group[0] as RejectionCount;
    return {
      agent: agent || null,
      source: source || null,
      reason,
      count: sumOf(group, (day) => day.count),
      last_time: formatTime(lastTime),
      last_message: lastMessage,
    };
  });
  return pageOf(rows, query);
}
