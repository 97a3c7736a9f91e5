import type { EvalCase } from "@/core/api/cases";
import {
  BATCH_SIZE,
  type Digest,
  type DigestQuery,
  type FollowUp,
  type LogEntry,
  type ReviewItem,
} from "@/core/api/weekly-review";
import { compareText, groupBy } from "@/core/collections";
import { dayInWords, formatDay, parseDay, rangeInWords } from "@/core/days";
import { counted } from "@/core/wording";
import { openPeriod, type ReportContext } from "../period";
import { describeAsks } from "./asks";
import { retirementChanges } from "./changes";
import { getLogEntries } from "./decision-log";
import { followUp } from "./follow-up";
import { asName, asText } from "./markdown";
import { releaseInWords } from "./plugin-release";
import { openReview, ownerOf } from "./queue";

const WEEK = 7;
const MOST_LINES = 25;

/** An older decision that has simply worked is no longer news. */
const REPORTED_DAYS = 35;

function section(title: string, lines: string[], none: string, most = MOST_LINES): string {
  const more = lines.length > most ? [`…and ${lines.length - most} more.`] : [];
  const items = [...lines.slice(0, most), ...more].map((line) => `- ${line}`);
  return `## ${title}\n\n${items.join("\n") || none}`;
}

const ownedBy = (owner?: string | null) => (owner ? ` Owner: ${asText(owner)}.` : "");

const decided = ({ skill, summary, decided_by, note, evidence }: LogEntry, owner?: string | null) =>
  `${asName(skill)}: ${asText(summary)}, by ${asText(decided_by)}${note ? ` (“${asText(note)}”)` : ""}. ${asText(evidence.sentence)}${ownedBy(owner)}`;

const proposed = (item: ReviewItem) =>
  `${asName(item.skill)}: ${item.proposal}. ${asText(item.evidence.sentence)}${ownedBy(ownerOf(item))}`;

function followed({ skill, proposal, summary, savings, asks }: FollowUp, day: string): string {
  const { tokens_saved, regained } = savings;
  return [
    `${asName(skill)} (${proposal}, ${day}): ${asText(summary)}`,
    tokens_saved !== null && `About ${counted(tokens_saved, "input token")} saved.`,
    regained.length > 0 && `${counted(regained.length, "skill")} got a description back.`,
    asks.tasks > 0 && `**${describeAsks(asks)}.**`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** By skill and number only: a prompt is not for everyone who reads a digest. */
function casesBySkill(cases: EvalCase[]): string[] {
  const claims = cases.flatMap(({ expected_skills, forbidden_skills }) => [
    ...expected_skills.map((skill) => `that must load ${asName(skill)}`),
    ...forbidden_skills.map((skill) => `that must not load ${asName(skill)}`),
    ...(expected_skills.length + forbidden_skills.length === 0 ? ["with no skill named"] : []),
  ]);
  return [...groupBy(claims, (claim) => claim)]
    .sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || compareText(a, b))
    .map(([claim, own]) => `${counted(own.length, "case")} ${claim}`);
}

/** The period picks the decisions and the cases. What is open, and what came of earlier decisions, is as of now. */
export function getDigest(context: ReportContext, query: DigestQuery): Digest {
  const { tables } = context;
  const { calendar, today } = openPeriod(context, {});
  const from = query.from ?? formatDay((query.to ? parseDay(query.to) : today) - WEEK + 1);
  const { range } = openPeriod(context, { from, to: query.to });
  const dayOf = (instant: string) => calendar.dayOf(Date.parse(instant));
  const isInPeriod = (instant: string) => dayOf(instant) >= range.from && dayOf(instant) <= range.to;

  const review = openReview(context, {});
  const owners = new Map(review.items.map((item) => [item.skill, ownerOf(item)]));
  const decisions = getLogEntries(tables)
    .filter(({ action, undone, decided_at }) => action !== "undo" && !undone && isInPeriod(decided_at))
    .reverse()
    .map((entry) => decided(entry, entry.action === "accept" ? owners.get(entry.skill) : null));
  const isDone = ({ outcome, asks }: FollowUp) =>
    ["reached", "resolved"].includes(outcome) && asks.tasks === 0;
  const earlier = followUp(context, review)
    .filter((row) => dayOf(row.decided_at) < range.from || row.asks.tasks > 0)
    .filter((row) => !isDone(row) || dayOf(row.decided_at) >= range.from - REPORTED_DAYS)
    .map((row) => followed(row, dayInWords(dayOf(row.decided_at))));
  const withStatus = (status: string) => review.items.filter((item) => item.status === status).map(proposed);
  const [open, assigned] = [withStatus("open"), withStatus("assigned")];
  const cases = tables.cases.all().filter(({ created_at }) => isInPeriod(created_at));
  const releases = retirementChanges(context, review).releases.map((release) =>
    asText(releaseInWords(release)),
  );

  const parts = [
    `# Skill review, ${rangeInWords(range)}`,
    `${counted(decisions.length, "decision")} made, ${counted(open.length, "skill")} still to decide, ${counted(cases.length, "new eval case")}.`,
    section("Decisions", decisions, "None in this period."),
    ...(releases.length > 0 ? [section("To get the changes", releases, "")] : []),
    section("After earlier decisions", earlier, "Nothing to follow up."),
    ...(assigned.length > 0 ? [section("Assigned", assigned, "")] : []),
    section("Still to decide", open, "Nothing.", BATCH_SIZE),
    section("New eval cases", casesBySkill(cases), "None in this period.", BATCH_SIZE),
  ];
  return { markdown: `${parts.join("\n\n")}\n` };
}
