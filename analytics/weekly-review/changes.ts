import { CLAUDE_CODE } from "@/catalog/agents";
import { type Changes, type ChangesQuery, RECENT_DAYS } from "@/core/api/weekly-review";
import { compareText, groupBy } from "@/core/collections";
import { type Day, dayInWords, formatTime, parseDay } from "@/core/days";
import { Refusal } from "@/core/refusal";
import type { ReportContext } from "../period";
import { type FileChange, fileChangesOf, type Step } from "./file-changes";
import { releasesOf, type Unreleased } from "./plugin-release";
import { openReview, type Review } from "./queue";
import type { Retirement } from "./retirements";
import { type Switching, settingsChanges } from "./settings-changes";
import { getTodos } from "./todos";

/** How long a setting is offered when no listing can show whether it was made. */
const UNCONFIRMED_DAYS = 28;

/** Accepted decisions that have yet to show, as patches, settings and to-dos. */
export function getChanges(context: ReportContext, query: ChangesQuery): Changes {
  const review = openReview(context, {});
  const only = query.skill && context.tables.catalog.current().names.resolve(query.skill, true);
  if (query.restore && !review.retirements.bySkill.has(only ?? ""))
    throw new Refusal(404, "not_found", 'To restore a skill, name one that was retired in "skill".');
  return {
    ...retirementChanges(context, review, { skill: only, restore: query.restore }),
    todos: query.restore ? [] : getTodos(context, review).filter(({ skill }) => !only || skill === only),
  };
}

/** `skill` is by the name that reports use. */
export function retirementChanges(
  context: ReportContext,
  review: Review,
  { skill: only, restore }: ChangesQuery = {},
): Omit<Changes, "todos"> {
  const { tables } = context;
  const { dayOf } = tables.settings.calendar();
  const today = dayOf(context.now);
  const files: FileChange[] = [];
  const switchings: Switching[] = [];
  const unreleased: Unreleased[] = [];
  const notes: Changes["notes"] = [];
  for (const [skill, retirement] of [...review.retirements.bySkill].sort(([a], [b]) => compareText(a, b))) {
    if (only && skill !== only) continue;
    const step = (restore ? "restore" : retirement.step.proposal) as Step;
    const age = today - dayOf(retirement.step.decidedAt);
    const isFresh = age < UNCONFIRMED_DAYS;
    const agents = restore ? retirement.origin.agents : agentsBehind(retirement, isFresh);
    const planned = fileChangesOf(tables, retirement, { skill, step, agents, insist: Boolean(only) });
    const unpatched = agents.filter((agent) => !planned.covers(agent));

    const hold = step !== "restore" && whyHeldBack(review, skill, today);
    if (hold) {
      if (planned.files.length + unpatched.length > 0) notes.push({ skill, text: hold });
      continue;
    }
    files.push(...planned.files);
    switchings.push(...unpatched.map((agent) => ({ skill, agent, retirement, remove: step === "restore" })));
    const accepted = restore ? { proposal: step, decidedAt: context.now } : retirement.step;
    const waiting = planned.files.length > 0 ? retirement.origin.agents : agentsToUpdate(retirement, age);
    unreleased.push({ skill, accepted, agents: waiting });
    notes.push(...[...new Set(planned.notes)].map((text) => ({ skill, text })));
  }

  const settings = settingsChanges(review, switchings);
  return {
    patches: patchesOf(files),
    snippets: settings.snippets,
    releases: releasesOf(tables, unreleased),
    notes: [...notes, ...settings.notes].sort((a, b) => compareText(a.skill, b.skill)),
  };
}

function whyHeldBack({ items, logs }: Review, skill: string, today: Day): string | undefined {
  const until = logs.get(skill)?.pin?.until;
  if (until && parseDay(until) >= today)
    return `It has been pinned since. Its changes are held back until ${dayInWords(parseDay(until))}.`;
  const { proposal, status } = items.find((item) => item.skill === skill) ?? {};
  if (proposal !== "restore" || status === "settled") return undefined;
  return "It has been asked for since. Its changes are held back until the review has answered that.";
}

/** An agent needs no setting once its listings show the decision. */
function agentsBehind({ step, origin, outcome, reach, droppedAt }: Retirement, isFresh: boolean): string[] {
  if (outcome === "unknown")
    return isFresh && (step.proposal !== "retire" || droppedAt === undefined) ? origin.agents : [];
  return origin.agents.filter(
    (agent) =>
      reach.agents_behind.some((it) => it === agent || it === "") ||
      // No listing shows the step from manual-only to off.
      (isFresh && step.proposal === "archive" && agent === CLAUDE_CODE),
  );
}

/** Once a scan shows the patch, an installed plugin still lacks it, until a listing says otherwise. */
function agentsToUpdate({ step, origin, holders, reach, unheard }: Retirement, age: number): string[] {
  const cannotShow = step.proposal === "archive" || holders.length === 0;
  if (cannotShow && age < RECENT_DAYS) return origin.agents;
  return [...reach.agents_behind, ...(age < UNCONFIRMED_DAYS ? unheard : [])];
}

/** Two scans can reach one file by different links. The later one knows it better. */
const diffsOf = (files: FileChange[]) =>
  new Map(files.toSorted((a, b) => a.scannedAt - b.scannedAt).map(({ path, diff }) => [path, diff])).values();

const patchesOf = (files: FileChange[]): Changes["patches"] =>
  [...groupBy(files, ({ place }) => place)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([place, own]) => ({
      place,
      file_name: `skillwatch-${(place.match(/[A-Za-z\d]+/g) ?? ["skills"]).slice(0, 8).join("-")}.patch`,
      skills: [...new Set(own.map(({ skill }) => skill))],
      scanned_at: formatTime(Math.min(...own.map(({ scannedAt }) => scannedAt))),
      text: [...diffsOf(own)].join(""),
    }));
