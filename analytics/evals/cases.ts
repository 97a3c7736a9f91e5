import type { CaseDetail, CaseList, CaseRow, CaseSet, CasesQuery } from "@/core/api/cases";
import { compareText } from "@/core/collections";
import type { CaseContent } from "@/core/eval-case";
import { Refusal } from "@/core/refusal";
import { foldCase, searchWords } from "@/core/search-words";
import { caseHash, tallyCase } from "@/evals/scoring";
import { pageOf } from "../paging";
import type { ReportContext } from "../period";
import { getCaseStates } from "./case-states";

const RUNS_SHOWN = 20;

export const noSuchCase = () => new Refusal(404, "not_found", "No case has that id.");

const skillsOf = (each: CaseContent) => [...each.expected_skills, ...each.forbidden_skills, ...each.isolate];

/** Newest first. The eval set has no period: a case guards every later edit. */
export function getCases({ tables }: ReportContext, query: CasesQuery): CaseList {
  const all = tables.cases.all();
  const stateById = getCaseStates(tables, all);
  const { names } = tables.catalog.current();
  const skill = query.skill && names.resolve(query.skill, false);
  const words = searchWords(query.q ?? "");
  const rows = all
    .filter((each) => !query.tag || each.tags.includes(query.tag))
    .filter((each) => !skill || skillsOf(each).some((name) => names.resolve(name, false) === skill))
    .filter((each) => {
      const text =
        words.length > 0 ? foldCase([each.prompt, each.id, ...skillsOf(each), ...each.tags].join("\n")) : "";
      return words.every((word) => text.includes(word));
    })
    .map((each) => ({ ...each, state: stateById.get(each.id) ?? "unrun" }));
  if (query.failing_first) rows.sort((a, b) => Number(b.state === "failing") - Number(a.state === "failing"));

  const states = { failing: 0, fixed: 0, passing: 0, unrun: 0 };
  for (const { state } of rows) states[state]++;
  const page = pageOf(
    rows.filter(({ state }) => !query.state || state === query.state),
    query,
  );
  return {
    ...page,
    items: page.items.map((each): CaseRow => ({ ...each, case_hash: caseHash(each) })),
    states,
    tags: [...new Set(all.flatMap(({ tags }) => tags))].sort(compareText),
    set_size: all.length,
  };
}

export function getCase({ tables }: ReportContext, { id }: { id: string }): CaseDetail {
  const found = tables.cases.get(id);
  const history = tables.cases.history(id);
  if (!found && history.length === 0) throw noSuchCase();
  const hash = found && caseHash(found);
  return {
    id,
    case:
      found && hash
        ? { ...found, case_hash: hash, state: getCaseStates(tables, [found]).get(id) ?? "unrun" }
        : null,
    history,
    runs: tables.evalRuns
      .resultsOf(id, RUNS_SHOWN)
      .map(({ result, ...run }) => ({ ...run, ...tallyCase(result), current: result.case_hash === hash })),
  };
}

export const getCaseSet = ({ tables }: ReportContext, _query: object): CaseSet => ({
  cases: tables.cases.all().reverse(),
  former: tables.cases.former(),
});
