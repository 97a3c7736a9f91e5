import { upperBoundAfterNone } from "@/core/statistics";
import { counted, listed } from "@/core/wording";
import type { Exposure } from "../exposure";

const MOST_NAMES = 3;

export const figure = (count: number): string => count.toLocaleString("en-US");

/** "a", "a and b", "a, b, c and 2 more". */
export function inWords(names: readonly string[]): string {
  const more = names.length - MOST_NAMES;
  return listed(more > 0 ? [...names.slice(0, MOST_NAMES), `${figure(more)} more`] : names);
}

/** "Offered in 1,240 sessions to 31 people over 28 days". */
export function offeredIn({ sessions, automatedSessions, assumedSessions, people, days }: Exposure): string {
  const kind = automatedSessions === sessions ? "automated session" : "session";
  const to = people > 0 ? ` to ${counted(people, "person", "people")}` : "";
  const share = assumedSessions === sessions ? "" : ` for ${figure(assumedSessions)} of them`;
  const doubt = assumedSessions > 0 ? ` (assumed${share}: no listing was sent)` : "";
  return `Offered in ${counted(sessions, kind)}${to} over ${counted(days, "day")}${doubt}`;
}

/** The 95% upper bound, rounded up. */
export const rateBound = ({ sessions }: Exposure): string =>
  `its true rate is under ${Math.ceil((upperBoundAfterNone(sessions) ?? 1) * 1000) / 10}% of sessions`;
