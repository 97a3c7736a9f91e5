import { quote } from "@/catalog/safe-text";
import type { Changes, ReviewItem } from "@/core/api/weekly-review";
import { counted } from "@/core/wording";
import type { Tables } from "@/db/store";
import { getErrors } from "../errors";
import type { ReportContext } from "../period";
import { lastAccepted, progressOf } from "./follow-up";
import { isLive } from "./origin";
import { createEditAdvice } from "./plugin-release";
import { ownerOf, type Review } from "./queue";

const MOST_FILES = 3;

function filesOf({ catalog }: Tables, skill: string): string {
  const copies = catalog.current().skills.get(skill)?.copies ?? [];
  return copies
    .filter((copy) => copy.library && isLive(copy))
    .slice(0, MOST_FILES)
    .map(({ path, library }) => `${path} in ${library}`)
    .join("; ");
}

function commonestFailure(context: ReportContext, skill: string): string | undefined {
  const [worst] = getErrors(context, { skill }).items.toSorted((a, b) => b.failures - a.failures);
  if (!worst) return undefined;
  const { failures, path, message, first_version } = worst;
  const where = `${path ? ` in ${path}` : ""}${first_version ? `, from version ${first_version} on` : ""}`;
  return `Start with what failed ${counted(failures, "time")}${where}${message ? `: ${quote(message)}` : ""}.`;
}

function stepsOf(context: ReportContext, { skill, proposal, row }: ReviewItem, release: string[]): string[] {
  const { tables } = context;
  const own = filesOf(tables, skill);
  const other = proposal === "merge" ? row?.other_skill : null;
  const others = other && filesOf(tables, other);
  return [
    row?.advice,
    row?.reason === "broken" && commonestFailure(context, skill),
    own && `${skill} is at ${own}.`,
    others && `${other} is at ${others}.`,
    other &&
      `Once ${skill} is gone, merge its name into ${other} on its page, under Copies and names, to keep its history.`,
    ...release,
    own && "Scan again afterwards, so that the follow-up sees the edit.",
  ].flatMap((step) => step || []);
}

/** A fix or a merge needs a person's words, so it leaves as instructions, until it is edited or its finding is gone. */
export function getTodos(context: ReportContext, { items, logs }: Review): Changes["todos"] {
  const adviseOnEdit = createEditAdvice(context);
  return items.flatMap((item) => {
    const log = logs.get(item.skill);
    const accepted = log && lastAccepted(log);
    if (
      !accepted?.proposal ||
      accepted === log?.step ||
      progressOf(context.tables, accepted, item).outcome !== "to_do"
    )
      return [];
    return {
      skill: item.skill,
      proposal: accepted.proposal,
      owner: ownerOf(item),
      evidence: item.evidence.sentence,
      steps: stepsOf(context, item, adviseOnEdit(item.skill, accepted)),
    };
  });
}
