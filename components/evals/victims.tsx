import clsx from "clsx";
import type { RunDifference } from "@/core/api/eval-runs";
import type { Victim } from "@/core/eval-scores";
import { useReport } from "../data/use-report";
import { plural } from "../ui/format-numbers";

/** A run beside the one that its gate compared it with. */
export function useGateDifference(run: string | undefined): RunDifference | undefined {
  const { data } = useReport<RunDifference>("/eval-difference", run ? { run, against: "gate" } : null);
  return data?.run.id === run ? data : undefined;
}

interface VictimsProps {
  victims: Victim[] | undefined;
  most?: number;
  className?: string;
}

/** Which skills lost cases, and to whom. */
export function Victims({ victims = [], most = 3, className }: VictimsProps) {
  if (victims.length === 0) return null;
  return (
    <ul aria-label="Victims" className={clsx("wrap-anywhere text-bad", className)}>
      {victims.slice(0, most).map((victim) => (
        <li key={victim.sentence}>
          <VictimSentence victim={victim} />
        </li>
      ))}
      {victims.length > most && <li>and {plural(victims.length - most, "more loss", "more losses")}</li>}
    </ul>
  );
}

function VictimSentence({ victim }: { victim: Victim }) {
  return victim.sentence.split("`").map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      // biome-ignore lint/suspicious/noArrayIndexKey: the parts of a sentence never move
      <span key={index} className="font-medium font-mono">
        {part}
      </span>
    ),
  );
}
