import type { ReportFilter } from "@/core/api/common";
import type { PruneRow } from "@/core/api/prune";
import {
  type EvidenceOfTheDay,
  REVIEW_STATUSES,
  type ReviewItem,
  type ReviewQuery,
  type ReviewQueue,
} from "@/core/api/weekly-review";
import { compareText } from "@/core/collections";
import { dayInWords, formatDay } from "@/core/days";
import { PROPOSALS } from "@/core/prune-decisions";
import { counted } from "@/core/wording";
import type { Tables } from "@/db/store";
import { pageOf } from "../paging";
import { openPeriod, type Period, type ReportContext } from "../period";
import { judgeSkills } from "../pruning/prune";
import { countAsks, describeAsks } from "./asks";
import { type Log, NO_LOG, openLog } from "./decision-log";
import { getRetirements, type Retirement, type Retirements } from "./retirements";
import { type Finding, standingOf } from "./standing";

/** The other reasons to wait have no pace, whether or not the skill is offered. */
const LACKS_EXPOSURE = new Set(["new", "rewritten", "little_exposure"]);

export interface Review {
  /** Every skill with a verdict or a decision, ranked. */
  items: ReviewItem[];
  logs: Map<string, Log>;
  retirements: Retirements;
  notice: string | null;
}

/** When a scan last found one of the skill's files changed. */
export function lastEdited({ catalog }: Tables, skill: string): number | undefined {
  const copies = catalog.current().skills.get(skill)?.copies ?? [];
  return catalog.revisionsOf(copies.map(({ id }) => id)).find(({ previous }) => previous !== null)?.seenAt;
}

/** The weightiest first. A retired skill's verdict is set aside: its failed calls would read as "broken". */
function findingsOf(
  { range, calendar }: Period,
  row: PruneRow | undefined,
  retirement?: Retirement,
): Finding[] {
  const evidence: EvidenceOfTheDay = {
    from: formatDay(range.from),
    to: formatDay(range.to),
    sentence: row?.evidence ?? "It has no verdict in this period.",
    reason: row?.reason ?? null,
    other_skill: row?.other_skill ?? null,
    loads: row?.loads ?? 0,
    failures: row?.failures ?? 0,
    offered_sessions: row?.offered_sessions ?? 0,
    offered_people: row?.offered_people ?? 0,
    asks: null,
  };
  const nothing = { proposal: null, evidence };
  const verdict = { proposal: PROPOSALS.find((proposal) => proposal === row?.verdict) ?? null, evidence };
  if (!retirement) return [verdict];

  const { step, quiet } = retirement;
  const decidedOn = calendar.dayOf(step.decidedAt);
  if (step.proposal === "restore") return [range.from > decidedOn ? verdict : nothing];

  const asks = countAsks(retirement.asks.filter(({ time }) => time >= step.decidedAt));
  const saying = (sentence: string) => ({ ...evidence, sentence, reason: null, asks: asks.tasks });
  const findings: Finding[] = [];
  if (asks.tasks > 0) {
    const stage = step.proposal === "archive" ? "archived" : "retired";
    const sentence = `${describeAsks(asks)} since it was ${stage} on ${dayInWords(decidedOn)}.`;
    findings.push({ proposal: "restore", evidence: saying(sentence) });
  }
  if (quiet?.isDue) {
    const sentence = `Retired on ${dayInWords(decidedOn)}. Nobody has asked for it since ${dayInWords(quiet.since)}, through ${counted(quiet.activeDays, "day")} with sessions.`;
    findings.push({ proposal: "archive", evidence: saying(sentence) });
  }
  return findings.length > 0 ? findings : [nothing];
}

/** Taking back a retirement comes before any gain, and archiving gains nothing more. */
const rankOf = ({ proposal, row }: ReviewItem): number =>
  proposal === "restore" ? Number.MAX_VALUE : proposal === "archive" ? -1 : (row?.benefit ?? 0);

export function openReview(context: ReportContext, filter: ReportFilter): Review {
  const { tables } = context;
  const period = openPeriod(context, filter);
  const { rows: verdicts, notice } = judgeSkills(context, filter);
  const rows = new Map(verdicts.map((row) => [row.skill, row]));
  const logs = openLog(tables).bySkill;
  const retirements = getRetirements(context, logs);
  const { skills } = tables.catalog.current();

  const items = [...new Set([...rows.keys(), ...logs.keys()])].map((skill): ReviewItem => {
    const log = logs.get(skill) ?? NO_LOG;
    const row = rows.get(skill);
    const editedAt = log.entries.length > 0 ? lastEdited(tables, skill) : undefined;
    const judged = findingsOf(period, row, retirements.bySkill.get(skill)).map((finding) => ({
      ...finding,
      ...standingOf(finding, log, { calendar: period.calendar, today: period.today, editedAt }),
    }));
    return {
      skill,
      ...(judged.find(({ status }) => status !== "settled") ?? (judged[0] as (typeof judged)[number])),
      revision: log.revision,
      assignee: log.assignment?.assignee ?? null,
      owners: skills.get(skill)?.current.owners ?? [],
      row: row ?? null,
    };
  });
  const costOf = ({ row }: ReviewItem) => row?.listing_tokens ?? 0;
  items.sort((a, b) => rankOf(b) - rankOf(a) || costOf(b) - costOf(a) || compareText(a.skill, b.skill));
  return { items, logs, retirements, notice };
}

export const ownerOf = ({ assignee, owners }: ReviewItem): string | null =>
  assignee ?? (owners.join(", ") || null);

export function getReviewQueue(context: ReportContext, query: ReviewQuery): ReviewQueue {
  const { items, notice } = openReview(context, query);
  const name = query.skill && context.tables.catalog.current().names.resolve(query.skill, true);
  const listed = items.filter(({ skill, status }) =>
    name ? skill === name : status === (query.status ?? "open"),
  );
  const open = items.filter(({ status }) => status === "open");
  const waiting = items.filter(({ row }) => row?.verdict === "wait");
  const waits = waiting.flatMap(({ row }) => row?.wait_days ?? []);
  const tally = <Key extends string>(keys: readonly Key[], found: unknown[]) =>
    Object.fromEntries(keys.map((key) => [key, found.filter((it) => it === key).length])) as Record<
      Key,
      number
    >;
  return {
    ...pageOf(listed, query),
    statuses: tally(
      REVIEW_STATUSES,
      items.map(({ status }) => status),
    ),
    proposals: tally(
      PROPOSALS,
      open.map(({ proposal }) => proposal),
    ),
    notice,
    waiting: waiting.length,
    unoffered: waiting.filter(({ row }) => row?.wait_days === null && LACKS_EXPOSURE.has(row.reason)).length,
    needed: items.filter(({ row }) => row?.reason === "needed" && row.offered > 0).length,
    next_verdict_days: waits.length > 0 ? Math.min(...waits) : null,
  };
}
