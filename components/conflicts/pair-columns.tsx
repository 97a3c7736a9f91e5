import type { PairRow } from "@/core/api/pairs";
import type { TaskSelection } from "../filters/use-links";
import { Badge, type Tone } from "../ui/badge";
import type { Column } from "../ui/data-table";
import { Rate, wentBadlyOf } from "../ui/rate";
import { SkillName } from "../ui/skill-name";
import { Count } from "../ui/tasks-link";

export const pairKey = (pair: PairRow) => JSON.stringify(pair.skills);

export type PairGroup = "both" | "only_first" | "only_second" | "neither";

export function pairRate(pair: PairRow, group: PairGroup) {
  const [first, second] = pair.skills;
  const tasks: Partial<Record<PairGroup, TaskSelection>> = {
    both: { skill: first, relation: "in_context", with: second },
    only_first: { skill: first, relation: "in_context", without: second },
    only_second: { skill: second, relation: "in_context", without: first },
  };
  return {
    ...wentBadlyOf(pair[group], tasks[group]),
    ...(pair[group].tasks === 0 && { unknown: "no tasks" }),
  };
}

const VERDICTS: Record<PairRow["verdict"], { label: string; tone: Tone }> = {
  conflict: { label: "Suspected conflict", tone: "bad" },
  clear: { label: "No conflict found", tone: "good" },
  too_rare: { label: "Too little data", tone: "neutral" },
};

export function PairVerdict({ pair }: { pair: PairRow }) {
  const { label, tone } = VERDICTS[pair.verdict];
  return <Badge tone={tone}>{pair.never_apart ? "Hardly ever apart" : label}</Badge>;
}

const rateColumn = (header: string, group: PairGroup): Column<PairRow> => ({
  header,
  term: "went_badly",
  width: 186,
  numeric: true,
  cell: (pair) => <Rate {...pairRate(pair, group)} />,
});

export const TOGETHER_COLUMN: Column<PairRow> = {
  header: "Together",
  term: "together",
  width: 100,
  numeric: true,
  cell: ({ together, skills }) => (
    <Count value={together} tasks={{ skill: skills[0], relation: "in_context", with: skills[1] }} />
  ),
};

export const BOTH_COLUMN = rateColumn("Went badly with both", "both");

export const PAIR_COLUMNS: Column<PairRow>[] = [
  {
    header: "Pair",
    width: 176,
    grows: true,
    cell: ({ skills }) => skills.map((name) => <SkillName key={name} name={name} />),
  },
  { header: "Verdict", term: "pair_verdict", width: 156, cell: (pair) => <PairVerdict pair={pair} /> },
  TOGETHER_COLUMN,
  BOTH_COLUMN,
  rateColumn("With only the first", "only_first"),
  rateColumn("With only the second", "only_second"),
];
