import { eq, sql } from "drizzle-orm";
import { type Calendar, calendarFor } from "@/core/days";
import type { Database } from "./connection";
import { settings } from "./schema/decisions";

const TIME_ZONE = "time_zone";

export function settingsStore(db: Database) {
  const byName = db
    .select()
    .from(settings)
    .where(eq(settings.name, sql.placeholder("name")))
    .prepare();
  let calendar = calendarFor("UTC");

  return {
    /** Read each time, since another process may have changed the zone. */
    calendar(): Calendar {
      const zone = byName.get({ name: TIME_ZONE })?.value ?? "UTC";
      if (zone !== calendar.zone) calendar = calendarFor(zone);
      return calendar;
    },

    setTimeZone(value: string): void {
      db.insert(settings)
        .values({ name: TIME_ZONE, value })
        .onConflictDoUpdate({ target: settings.name, set: { value } })
        .run();
    },
  };
}
