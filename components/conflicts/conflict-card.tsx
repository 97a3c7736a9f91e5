import { Fragment } from "react";
import type { PairRow } from "@/core/api/pairs";
import { IntervalBar } from "../charts/interval-bar";
import { useLinks } from "../filters/use-links";
import { buttonStyle } from "../ui/button";
import { Definition } from "../ui/definition";
import { formatShare, plural } from "../ui/format-numbers";
import { Link } from "../ui/link";
import { Rate } from "../ui/rate";
import { SkillName } from "../ui/skill-name";
import { type PairGroup, PairVerdict, pairRate } from "./pair-columns";

export function ConflictCard({ pair }: { pair: PairRow }) {
  const links = useLinks();
  const { both, expected_rate } = pair;
  const [first, second] = pair.skills;
  const groups: [PairGroup, string][] = [
    ["both", "Both"],
    ["only_first", `Only ${first}`],
    ["only_second", `Only ${second}`],
    ["neither", "Neither"],
  ];
  const max = Math.min(1, Math.max(...groups.map(([group]) => pair[group].interval?.[1] ?? 0)) * 1.1);
  return (
    <section
      aria-label={`Suspected conflict: ${first} and ${second}`}
      className="card grid gap-x-10 gap-y-4 p-4 sm:p-5 xl:grid-cols-[2fr_3fr]"
    >
      <div className="flex min-w-0 flex-col items-start gap-2">
        <span className="flex items-center gap-2">
          <PairVerdict pair={pair} />
          <Definition term="pair_verdict" />
        </span>
        <h2 className="text-base">
          <SkillName wrap name={first} /> <span className="text-muted">with</span>{" "}
          <SkillName wrap name={second} />
        </h2>
        <p className="mb-2 text-muted">
          {both.rate !== null && `${formatShare(both.rate)} of tasks with both went badly. `}
          {expected_rate !== null && (
            <>
              If the two did not interact, about {formatShare(expected_rate)} would
              <span className="max-sm:hidden"> (the dashed line)</span>.{" "}
            </>
          )}
          {both.tasks > both.judged &&
            `Left out: ${plural(both.tasks - both.judged, "task")} with no rating or outcome.`}
        </p>
        <Link
          href={links.tasks(pairRate(pair, "both").countTasks ?? {})}
          className={`${buttonStyle()} mt-auto`}
        >
          Read the {plural(both.went_badly, "task")} that went badly
        </Link>
      </div>
      <div className="grid min-w-0 grid-cols-[minmax(0,1fr)_auto] items-center gap-x-5 gap-y-1.5 sm:grid-cols-[minmax(0,11rem)_1fr_auto]">
        {groups.map(([group, label]) => (
          <Fragment key={group}>
            <span title={label} className={group === "both" ? "font-medium" : "truncate text-muted"}>
              {label}
            </span>
            <div className="max-sm:hidden">
              <IntervalBar
                outcomes={pair[group]}
                max={max}
                alarming={group === "both"}
                reference={group === "both" ? expected_rate : null}
              />
            </div>
            <span className="text-right">
              <Rate {...pairRate(pair, group)} />
            </span>
          </Fragment>
        ))}
      </div>
    </section>
  );
}
