import { ChevronRight } from "lucide-react";
import { parseAsInteger, parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { useState } from "react";
import type { RunDetail } from "@/core/api/eval-runs";
import { describeCheck } from "@/core/eval-case";
import type { Attempt, CaseResult } from "@/core/eval-run";
import { CASE_VERDICTS, type CaseChange, type CaseTally } from "@/core/eval-scores";
import { Button } from "../ui/button";
import { Chip } from "../ui/chip";
import { formatDuration } from "../ui/format-numbers";
import { MoreLink } from "../ui/link";
import { Quote } from "../ui/quote";
import { Segmented } from "../ui/segmented";
import { SkillTag, SkillTags, Tags } from "../ui/skill-name";
import { casePage } from "./addresses";
import { OUTCOMES, Outcome, Tally } from "./badges";
import { MustNotLoad } from "./expectations";
import { RunPanel } from "./run-panel";

const PARAMS = {
  verdict: parseAsStringLiteral(CASE_VERDICTS),
  case: parseAsString,
  skill: parseAsString,
  cell: parseAsInteger,
};
const WORST_FIRST = ["failed", "flaky", "error", "passed"] as const;
const AT_A_TIME = 10;

/** The cases behind the figure that was followed here. */
function focusOf(
  { scores }: RunDetail,
  params: { case: string | null; skill: string | null; cell: number | null },
) {
  const cell = params.cell === null ? undefined : scores.confusion[params.cell];
  const skill = scores.skills.find((each) => each.skill === params.skill);
  if (cell)
    return {
      label: "Needed, loaded",
      value: `${cell.expected ?? "none"}, ${cell.loaded ?? "none"}`,
      ids: cell.case_ids,
    };
  if (skill) return { label: "Skill", value: skill.skill, ids: skill.case_ids };
  return params.case === null ? undefined : { label: "Case", value: params.case, ids: [params.case] };
}

export function RunCases({ detail, regressions }: { detail: RunDetail; regressions?: CaseChange[] }) {
  const [params, change] = useQueryStates(PARAMS, { history: "push" });
  const [shown, setShown] = useState(AT_A_TIME);
  const focus = focusOf(detail, params);
  const worse = new Set(regressions?.map(({ case_id }) => case_id));
  const inFocus = detail.run.results
    .map((result, index) => ({
      result,
      tally: detail.tallies[index] as CaseTally,
      regressed: worse.has(result.case_id),
    }))
    .filter(({ result }) => focus?.ids.includes(result.case_id) ?? true)
    .sort((a, b) => Number(b.regressed) - Number(a.regressed));
  const having = (verdict: CaseTally["verdict"]) => inFocus.filter(({ tally }) => tally.verdict === verdict);
  const rows = (params.verdict ? [params.verdict] : WORST_FIRST).flatMap(having);

  return (
    <div id="cases" className="scroll-mt-4">
      <RunPanel title="Cases" detail={detail} table="cases">
        <div className="flex flex-wrap items-center gap-2 px-4 pb-3">
          <Segmented
            label="Verdict"
            value={params.verdict ?? "all"}
            options={[
              { value: "all", label: "All", count: inFocus.length },
              ...WORST_FIRST.map((value) => ({
                value,
                label: OUTCOMES[value][0],
                count: having(value).length,
              })).filter(({ count }) => count > 0),
            ]}
            onChange={(value) => change({ verdict: value === "all" ? null : value })}
          />
          {focus && <Chip label={focus.label} value={focus.value} onRemove={() => change(null)} />}
        </div>
        {rows.slice(0, shown).map((row) => (
          <Result
            key={`${row.result.case_id} ${rows.length === 1}`}
            {...row}
            startsOpen={rows.length === 1}
          />
        ))}
        {rows.length > shown && (
          <div className="border-t p-2 text-center">
            <Button variant="quiet" onClick={() => setShown(shown * 10)}>
              Show more
            </Button>
          </div>
        )}
      </RunPanel>
    </div>
  );
}

function Result({
  result,
  tally,
  regressed,
  startsOpen,
}: {
  result: CaseResult;
  tally: CaseTally;
  regressed: boolean;
  startsOpen: boolean;
}) {
  const [open, setOpen] = useState(startsOpen);
  const attempts = [...result.attempts, ...(result.rechecks ?? [])];
  return (
    <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)} className="group border-t">
      <summary className="flex min-h-10 cursor-pointer list-none items-center gap-2 px-4 py-2 -outline-offset-2 hover:bg-canvas/70">
        <ChevronRight aria-hidden className="size-3.5 shrink-0 text-muted group-open:rotate-90" />
        <span className="user-text line-clamp-2 min-w-0 flex-1 group-open:line-clamp-none">
          {result.prompt}
        </span>{" "}
        <span className="max-w-64 truncate font-mono text-muted text-xs max-md:hidden">
          {result.expected_skills.join(", ")}
        </span>{" "}
        <span className="w-38 shrink-0 text-right">
          <Tally {...tally} regressed={regressed} />
        </span>
      </summary>
      {open && (
        <div className="grid grid-cols-1 gap-3 pr-4 pb-4 pl-4 sm:pl-9.5">
          <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
            <span className="text-muted">Must load</span> <SkillTags names={result.expected_skills} />
            <span className="text-muted sm:ml-3">Must not load</span> <MustNotLoad of={result} />
            <span className="ml-auto">
              <MoreLink href={casePage(result.case_id)}>Open the case</MoreLink>
            </span>
          </div>
          {attempts.map((attempt, index) => (
            <AttemptRow
              // biome-ignore lint/suspicious/noArrayIndexKey: an attempt has no identity but its place
              key={index}
              name={`${index < result.attempts.length ? "Attempt" : "Recheck"} ${index + 1}`}
              attempt={attempt}
              result={result}
            />
          ))}
        </div>
      )}
    </details>
  );
}

function AttemptRow({ name, attempt, result }: { name: string; attempt: Attempt; result: CaseResult }) {
  const { status, forced, loaded, checks, output, error } = attempt;
  const isForbidden = (skill: string) => result.no_skills || result.forbidden_skills.includes(skill);
  const missed =
    status === "error" || forced.length > 0
      ? []
      : result.expected_skills.filter((skill) => !loaded.includes(skill));
  const noteOf = (skill: string) => (isForbidden(skill) ? "loaded, forbidden" : "loaded");
  return (
    <div className="grid grid-cols-1 gap-1.5 border-l-2 pl-3">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <span className="font-medium">{name}</span> <Outcome of={status} />
        <Tags>
          {forced.map((skill) => (
            <SkillTag key={skill} name={skill} tone="outline" note="forced" />
          ))}
          {[...new Set(loaded)].map((skill) => (
            <SkillTag
              key={skill}
              name={skill}
              tone={isForbidden(skill) ? "bad" : "plain"}
              note={noteOf(skill)}
            />
          ))}
          {missed.map((skill) => (
            <SkillTag key={skill} name={skill} tone="bad" note="missed" />
          ))}
        </Tags>
        <span className="text-muted text-xs">
          {formatDuration(attempt.duration_ms)}
          {attempt.out_of_turns && " · stopped at the turn limit"}
        </span>
      </div>
      {checks.map(({ check, passed, detail }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: two checks may read the same
        <p key={index} className="user-text text-xs">
          <span className={passed ? "font-medium text-good" : "font-medium text-bad"}>
            {passed ? "Met" : "Not met"}:
          </span>{" "}
          {describeCheck(check)}
          {detail && <span className="text-muted"> · {detail}</span>}
        </p>
      ))}
      {error && <Quote mono text={error} />}
      {output && <Quote text={output} />}
    </div>
  );
}
