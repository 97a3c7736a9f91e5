import type { List, Paging } from "@/core/api/common";
import { type FollowUp, RECENT_DAYS, type ReviewItem } from "@/core/api/weekly-review";
import { dayInWords, formatDay, formatTime, parseDay } from "@/core/days";
import { counted } from "@/core/wording";
import type { LoggedDecision } from "@/db/prune-decision-store";
import type { Tables } from "@/db/store";
import { pageOf } from "../paging";
import type { ReportContext } from "../period";
import { countAsks } from "./asks";
import type { Log } from "./decision-log";
import { createEditAdvice, releasesOf } from "./plugin-release";
import { lastEdited, openReview, ownerOf, type Review } from "./queue";
import type { Retirement } from "./retirements";
import { createSavingsMeter, NO_SAVINGS } from "./savings";
import { isSameFinding } from "./standing";

type Progress = Pick<FollowUp, "outcome" | "summary">;

const NO_REACH = {
  ...{ sessions: 0, sessions_reached: 0, people: 0, people_reached: 0, sessions_unknown: 0 },
  people_unheard: 0,
  agents_behind: [],
};

export const lastAccepted = ({ entries }: Log): LoggedDecision | undefined =>
  entries.findLast(({ action }) => action === "accept");

/** Of a fix or a merge. */
export function progressOf(tables: Tables, accepted: LoggedDecision, item: ReviewItem): Progress {
  const { sentence } = item.evidence;
  if (item.row?.verdict === "wait" || item.row?.reason === "not_offered")
    return { outcome: "unknown", summary: `Too little has been seen of it lately. ${sentence}` };
  if (!isSameFinding(accepted, item))
    return { outcome: "resolved", summary: `The finding is gone. ${sentence}` };
  const editedAt = lastEdited(tables, item.skill) ?? 0;
  if (editedAt <= accepted.decidedAt) return { outcome: "to_do", summary: `The finding stands. ${sentence}` };
  const day = tables.settings.calendar().dayOf(editedAt);
  const doubt = parseDay(item.evidence.from) <= day ? ", on figures that go back to before that" : "";
  return {
    outcome: "edited",
    summary: `Edited on ${dayInWords(day)}. The finding stands${doubt}. ${sentence}`,
  };
}

function describeReach({ step, reach, outcome, holders }: Retirement): string {
  const { sessions, sessions_reached, people, people_reached, sessions_unknown, agents_behind } = reach;
  const unlisted = `${counted(sessions_unknown, "recent session")} sent no listing`;
  if (outcome === "unknown") {
    if (sessions_unknown > 0) return `Not known: ${unlisted}, and no other tells.`;
    return holders.length === 0
      ? "Not known: no listing named it in the weeks before."
      : `Waiting for a new session by someone who had it. Sessions count for ${RECENT_DAYS} days.`;
  }
  const change = step.proposal === "restore" ? "Back in" : "Gone from";
  const whom = people > 0 ? `, for ${people_reached} of ${counted(people, "person", "people")} so far` : "";
  const agents = agents_behind.filter(Boolean);
  const silent = reach.people_unheard;
  return [
    `${change} the listing in ${sessions_reached.toLocaleString("en-US")} of ${counted(sessions, "recent session")}${whom}.`,
    agents.length > 0 && `Still behind: ${agents.join(", ")}.`,
    silent > 0 && `${counted(silent, "more person", "more people")} had it, with no such session yet.`,
    sessions_unknown > 0 && `Another ${unlisted}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** What came of each skill's last accepted decision: the asked-for first, then the newest. */
export function followUp(context: ReportContext, { items, logs, retirements }: Review): FollowUp[] {
  const { tables } = context;
  const adviseOnEdit = createEditAdvice(context);
  const { dayOf } = tables.settings.calendar();
  const savingsOf = retirements.trail && createSavingsMeter(retirements.trail);
  const rows = items.flatMap((item): FollowUp[] => {
    const { skill, revision } = item;
    const log = logs.get(skill);
    const accepted = log && lastAccepted(log);
    if (!accepted?.proposal) return [];
    const since = formatDay(dayOf(accepted.decidedAt));
    const row = {
      ...{ skill, revision, since, proposal: accepted.proposal, owner: ownerOf(item) },
      ...{ decided_at: formatTime(accepted.decidedAt), decided_by: accepted.decidedBy },
      ...{ reach: { from: since, ...NO_REACH }, savings: NO_SAVINGS, asks: countAsks([]), archive_on: null },
    };
    const retirement = retirements.bySkill.get(skill);
    if (retirement?.step !== accepted) {
      const { outcome, summary } = progressOf(tables, accepted, item);
      const advice = outcome === "edited" ? adviseOnEdit(skill, accepted) : [];
      return [{ ...row, outcome, summary: [summary, ...advice].join(" ") }];
    }

    const { outcome, reach, holders, retiredAt, asks, quiet } = retirement;
    const needsUpdate = releasesOf(tables, [{ skill, accepted, agents: reach.agents_behind }]).length > 0;
    const summary = `${describeReach(retirement)}${needsUpdate ? " Changes says how to update its plugin." : ""}`;
    const reached = { ...row, outcome, reach, summary };
    if (accepted.proposal === "restore") return [reached];
    return [
      {
        ...reached,
        since: formatDay(dayOf(retiredAt)),
        savings: savingsOf?.(holders, skill, dayOf(retiredAt)) ?? NO_SAVINGS,
        asks: countAsks(asks),
        archive_on: quiet ? formatDay(quiet.archiveOn) : null,
      },
    ];
  });
  const isWanted = ({ asks }: FollowUp) => Number(asks.tasks > 0);
  return rows.sort(
    (a, b) => isWanted(b) - isWanted(a) || Date.parse(b.decided_at) - Date.parse(a.decided_at),
  );
}

export const getFollowUp = (context: ReportContext, query: Paging): List<FollowUp> =>
  pageOf(followUp(context, openReview(context, {})), query);
