import { and, eq } from "drizzle-orm";
import type { Attributes } from "@/core/events";
import { UNKNOWN } from "@/core/rollups";
import type { Database } from "./connection";
import { Memo } from "./memo";
import { scopes } from "./schema/facts";

export type Scope = typeof scopes.$inferSelect;

/** A scope is one combination of the values that reports filter by, the user apart. */
export function scopeStore(db: Database) {
  const ids = new Memo<string, number>(50_000);

  function store(scope: Omit<Scope, "id">): number {
    const sameValues = and(
      eq(scopes.agent, scope.agent),
      eq(scopes.model, scope.model),
      eq(scopes.project, scope.project),
      eq(scopes.automated, scope.automated),
    );
    return (
      db.select().from(scopes).where(sameValues).get() ?? db.insert(scopes).values(scope).returning().get()
    ).id;
  }

  return {
    intern({ agent = UNKNOWN, model = UNKNOWN, project = UNKNOWN, automated = false }: Attributes): number {
      const scope = { agent, model, project, automated };
      return ids.get(JSON.stringify(scope), () => store(scope));
    },
    all: (): Scope[] => db.select().from(scopes).all(),
  };
}
