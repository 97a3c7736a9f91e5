import type { ReactNode } from "react";
import type { List } from "@/core/api/common";
import type { PagedReport, Report } from "../data/use-report";
import { type Column, DataTable, type Sorting } from "./data-table";
import { Loaded } from "./loaded";

interface ListTableProps<Row, SortKey extends string> {
  label: string;
  report: Report<List<Row>> | PagedReport<List<Row>>;
  columns: Column<Row, SortKey>[];
  rowKey(row: Row): string;
  sorting?: Sorting<SortKey>;
  empty: ReactNode;
}

/** One of the API's lists as a table, with its loading, error and empty states. */
export function ListTable<Row, SortKey extends string = never>(props: ListTableProps<Row, SortKey>) {
  const { report, empty, ...table } = props;
  const paged = "loadMore" in report;
  return (
    <Loaded report={report} height={paged ? 480 : 240}>
      {({ items, total }) =>
        items.length === 0 ? (
          empty
        ) : (
          <DataTable
            {...table}
            rows={items}
            long={paged ? { total, loadMore: report.loadMore } : undefined}
          />
        )
      }
    </Loaded>
  );
}
