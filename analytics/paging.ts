import type { z } from "zod";
import type { List, Paging } from "@/core/api/common";
import { LIMITS } from "@/core/limits";
import { Refusal } from "@/core/refusal";

/** For lists of tasks and feedback, whose items carry text. */
export const SHORT_PAGE = 100;

const badCursor = () =>
  new Refusal(
    400,
    "invalid_query",
    '"cursor" is not a next_cursor of this list: leave it out to start again.',
  );

/** A page of a list that is computed whole. A CSV download takes all of it at once. */
export function pageOf<Item>(
  items: Item[],
  { limit, cursor = "0", format }: Paging,
  size: number = LIMITS.pageSize,
): List<Item> {
  if (format === "csv") return { items, next_cursor: null, total: items.length };
  if (!/^\d{1,9}$/.test(cursor)) throw badCursor();
  const end = Number(cursor) + (limit ?? size);
  return {
    items: items.slice(Number(cursor), end),
    next_cursor: end < items.length ? String(end) : null,
    total: items.length,
  };
}

/** A cursor that names the last item seen, for lists that change while they are read. */
export const encodeCursor = (position: unknown[]): string =>
  Buffer.from(JSON.stringify(position)).toString("base64url");

export function decodeCursor<Position>(
  cursor: string | undefined,
  schema: z.ZodType<Position>,
): Position | undefined {
  if (cursor === undefined) return undefined;
  try {
    return schema.parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
  } catch {
    throw badCursor();
  }
}
