import type { FindingRow, FindingsQuery } from "@/core/api/catalog";
import type { List } from "@/core/api/common";
import { SEVERITIES } from "@/core/api/scanned-skill";
import { compareText } from "@/core/collections";
import { pageOf } from "./paging";
import type { ReportContext } from "./period";

/** The findings of each copy's latest scan, errors first. */
export function getFindings({ tables: { catalog } }: ReportContext, query: FindingsQuery): List<FindingRow> {
  const rows = [...catalog.current().skills.values()]
    .filter(({ name }) => (query.skill ?? name) === name)
    .flatMap(({ name, copies }) =>
      copies
        .filter((copy) => copy.removedAt === null)
        .flatMap(({ id, library }) =>
          catalog.detailsOf(id).findings.map((finding) => ({ skill: name, library, ...finding })),
        ),
    )
    .filter(({ severity }) => (query.severity ?? severity) === severity)
    .sort(
      (a, b) =>
        SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
        compareText(a.file, b.file) ||
        a.line - b.line,
    );
  return pageOf(rows, query);
}
