import { getTableColumns, type Placeholder, sql, type Table } from "drizzle-orm";

/** A placeholder for each column, named after it, for a prepared insert. */
export function placeholdersFor<Source extends Table>(table: Source) {
  const names = Object.keys(getTableColumns(table));
  return Object.fromEntries(names.map((name) => [name, sql.placeholder(name)])) as Record<
    keyof Source["_"]["columns"],
    Placeholder
  >;
}
