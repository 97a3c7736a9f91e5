import type { ReactNode } from "react";
import { InlineBar } from "../charts/inline-bar";
import { type Column, Detail } from "../ui/data-table";
import type { Term } from "../ui/definitions";
import { SkillName, Tags } from "../ui/skill-name";

interface Ranked {
  skill: string;
  description: string;
  score: number;
  cosine: number | null;
}

interface Ranking<Row> {
  score: [header: string, term: Term];
  words: [header: string, of: (row: Row) => string[]];
  mark?(row: Row): ReactNode;
}

const MOST_WORDS = 6;

/** Skills by how well they match a prompt, or another skill. */
export const rankingColumns = <Row extends Ranked>({ score, words, mark }: Ranking<Row>): Column<Row>[] => [
  {
    header: "Skill",
    width: 220,
    grows: true,
    cell: (row) => (
      <>
        <div className="flex flex-wrap items-center gap-x-2">
          <SkillName name={row.skill} />
          {mark?.(row)}
        </div>
        <p title={row.description} className="wrap-anywhere line-clamp-2 text-muted text-xs">
          {row.description || "No description"}
        </p>
      </>
    ),
  },
  {
    header: score[0],
    term: score[1],
    width: 132,
    numeric: true,
    cell: (row) => (
      <>
        <div className="flex items-center gap-3">
          <InlineBar max={1} value={row.score} />
          {row.score.toFixed(2)}
        </div>
        {row.cosine !== null && <Detail>cosine {row.cosine.toFixed(2)}</Detail>}
      </>
    ),
  },
  {
    header: words[0],
    width: 420,
    cell: (row) => (
      <Tags>
        {words[1](row)
          .slice(0, MOST_WORDS)
          .map((word) => (
            <span key={word} className="truncate rounded border px-1.5 py-0.5 text-xs">
              {word}
            </span>
          ))}
        {words[1](row).length === 0 && <span className="text-muted">None</span>}
      </Tags>
    ),
  },
];
