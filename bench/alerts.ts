// False alerts on steady teams, and how soon planted incidents are caught: npx tsx bench/alerts.ts [TEAMS] [SEED]

import {
  HOUR,
  INCIDENT_DAYS,
  plantIncidents,
  playTeam,
  type Shape,
} from "@/analytics/alerts/testing/play-team";
import { watchPairs, watchTeam } from "@/analytics/alerts/testing/watch-team";
import { groupBy, sumOf } from "@/core/collections";
import { median } from "./middle";

const TEAMS = Number(process.argv[2] ?? 6);
const SEED = process.argv[3] ?? "alerts";
const MOST_FALSE_A_MONTH = 1;
const BUSY_USERS_A_DAY = 5;

const SHAPES: Record<string, Shape> = {
  "1 person, 20 skills": { people: 1, skills: 20 },
  "8 people, 40 skills": { people: 8, skills: 40 },
  "30 people, 200 skills": { people: 30, skills: 200 },
  "30 unnamed people, 200 skills": { people: 30, skills: 200, anonymous: true },
  "80 people, 200 skills": { people: 80, skills: 200 },
};

const KIND_OF: Record<string, string> = {
  breaks: "failure",
  "fails at 30%": "failure",
  "four times slower": "latency",
  "stops firing": "stopped_firing",
  "source goes quiet": "quiet_source",
};

interface Outcome {
  name: string;
  hours?: number;
  repeated: boolean;
  recoveredEarly: boolean;
  recovered: boolean;
}

function weekdayHours(from: number, until: number): number {
  let hours = 0;
  for (let time = from; time < until; time += HOUR) hours += Number(new Date(time).getUTCDay() % 6 !== 0);
  return hours;
}

const outcomes: Outcome[] = [];
const steady = Object.entries(SHAPES).map(([name, shape]) => {
  const months = Array.from({ length: TEAMS }, (_, index) => {
    const seed = `${SEED} ${name} ${index}`;
    const calm = playTeam(seed, shape);
    const { team, planted } = plantIncidents(`${seed} incidents`, calm);
    const seen = watchTeam(team);
    for (const { trouble, key, usersADay, from, until } of planted) {
      const own = seen.filter(
        (one) => one.kind === KIND_OF[trouble] && one.key === key && one.openedAt >= from,
      );
      const first = own.find(({ openedAt }) => openedAt < until);
      outcomes.push({
        name: `${trouble}, ${usersADay >= BUSY_USERS_A_DAY ? "5 or more" : "1 to 5"} users a day`,
        hours: first && weekdayHours(from, first.openedAt),
        repeated: own.length > 1,
        recoveredEarly: first?.status === "recovered" && (first.closedAt ?? until) < until,
        recovered: own.at(-1)?.status === "recovered",
      });
    }
    return [...watchTeam(calm).map(({ kind }) => kind), ...[...watchPairs(calm)].map(() => "conflict")];
  });
  const byKind = [...groupBy(months.flat(), (kind) => kind)].map(([kind, { length }]) => `${kind} ${length}`);
  return {
    team: name,
    "false alerts a month": months.flat().length / TEAMS,
    "worst month": Math.max(...months.map(({ length }) => length)),
    "in all": byKind.join(", "),
  };
});

console.log(`${TEAMS} steady teams of each shape, each watched for 30 days`);
console.table(steady);

console.log(`Incidents that last ${INCIDENT_DAYS} days`);
console.table(
  [...groupBy(outcomes, ({ name }) => name)]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([name, all]) => {
      const caught = all.filter(({ hours }) => hours !== undefined);
      const hours = caught.map((one) => one.hours ?? 0);
      const count = (field: keyof Outcome) => sumOf(caught, (one) => Number(one[field]));
      return {
        incident: name,
        caught: `${caught.length} of ${all.length}`,
        "median hours, without weekends": Math.round(median(hours)),
        "alerted twice": count("repeated"),
        "recovered too early": count("recoveredEarly"),
        "recovery seen": count("recovered"),
      };
    }),
);

if (steady.some((row) => row["false alerts a month"] > MOST_FALSE_A_MONTH)) process.exitCode = 1;
