import type { Outcomes } from "@/core/api/common";
import { ratio, wilsonInterval } from "@/core/statistics";

export interface Tally {
  judged: number;
  wentBadly: number;
}

export const outcomesOf = (tasks: number, { judged, wentBadly }: Tally): Outcomes => ({
  tasks,
  judged,
  went_badly: wentBadly,
  rate: ratio(wentBadly, judged),
  interval: wilsonInterval(wentBadly, judged),
});
