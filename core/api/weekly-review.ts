import { z } from "zod";
import { LIMITS } from "../limits";
import { DECISION_ACTIONS, PROPOSALS } from "../prune-decisions";
import { count, date, flag, instant, listFilter, listOf, paging, reportFilter } from "./common";
import { PRUNE_REASONS, pruneRow } from "./prune";

export const BATCH_SIZE = 10;
export const SNOOZE_DAYS = 7;
export const NOTE_LENGTH = 1_000;

/** How long a manual-only skill must go unasked for before the review proposes to archive it. */
export const QUIET_DAYS = 28;

/** Whether a decision has reached the agents is judged on the sessions of these last days. */
export const RECENT_DAYS = 7;

export const REVIEW_STATUSES = ["open", "assigned", "settled"] as const;

const text = z.string().nullable();
const names = z.array(z.string());
const proposal = z.enum(PROPOSALS);
const revision = count.min(0).describe("The id of the skill's last log entry; 0 if it has none");

const evidenceOfTheDay = z.object({
  from: date,
  to: date,
  sentence: z.string(),
  reason: z.enum(PRUNE_REASONS).nullable().describe("Of its verdict; null if it had none"),
  other_skill: text,
  loads: count,
  failures: count,
  offered_sessions: count,
  offered_people: count,
  asks: count.nullable().describe("Tasks that asked for it since it was retired or archived"),
});

export const reviewItem = z.object({
  skill: z.string(),
  status: z.enum(REVIEW_STATUSES).describe("settled: nothing is proposed, or it has been answered"),
  proposal: proposal.nullable(),
  evidence: evidenceOfTheDay,
  returned: text.describe("Why it is back, if it was decided before"),
  settled_by: text.describe("The decision that keeps it out of the review, as a sentence"),
  revision,
  assignee: text,
  owners: names.describe("From its front matter or CODEOWNERS"),
  row: pruneRow.nullable().describe("Its row of /api/v1/prune"),
});

export const reviewQuery = listFilter.extend({
  status: z.enum(REVIEW_STATUSES).optional().describe("Default: open"),
  skill: z.string().optional().describe("This skill alone, whatever its status"),
});

export const reviewQueue = listOf(reviewItem).extend({
  statuses: z.record(z.enum(REVIEW_STATUSES), count),
  proposals: z.record(proposal, count).describe("Open items per proposal"),
  notice: z.string().nullable().describe("Why the period is too thin to retire anything, if it is"),
  waiting: count.describe("Skills whose verdict is `wait`"),
  unoffered: count.describe(
    "Of those, the ones that are not being offered, so that waiting brings no verdict",
  ),
  needed: count.describe("Skills that were offered and not loaded, but are kept because another names them"),
  next_verdict_days: count
    .nullable()
    .describe("Until the first waiting skill gets a verdict, at the present pace"),
});

const words = (most: number) =>
  z
    .string("must be text")
    .trim()
    .max(most, `must be at most ${most} characters`)
    .transform((value) => value.toWellFormed() || undefined);

export const decisionRequest = z.strictObject({
  skill: z.string("must be a skill's name").min(1).max(LIMITS.nameLength),
  action: z.enum(DECISION_ACTIONS, `must be one of ${DECISION_ACTIONS.join(", ")}`),
  proposal: proposal.nullish().describe("The one that you answer; accept and keep need it"),
  revision: revision.default(0).describe("As you last saw it. If it has changed, the answer is 409"),
  note: words(NOTE_LENGTH).optional().describe("keep needs one"),
  until: date.optional().describe("The last day of a pin or a snooze. A snooze's default is a week"),
  assignee: words(LIMITS.nameLength).optional().describe("assign with none takes an assignment back"),
});

export const logEntry = z.object({
  id: count,
  skill: z.string(),
  action: z.enum(DECISION_ACTIONS),
  proposal: proposal.nullable(),
  summary: z.string().describe("What was decided, in words"),
  decided_at: instant,
  decided_by: z.string(),
  note: text,
  until: date.nullable(),
  assignee: text,
  undoes: count.nullable(),
  undone: z.boolean(),
  undo_revision: count
    .nullable()
    .describe("The `revision` that undoes it; null unless it is its skill's last"),
  evidence: evidenceOfTheDay,
});

export const logQuery = paging.extend({ skill: z.string().optional() });
export const decisionLog = listOf(logEntry);

const FOLLOW_UP_OUTCOMES = [
  "reached",
  "partly_reached",
  "not_reached",
  "unknown",
  "resolved",
  "edited",
  "to_do",
] as const;

const estimate = z.number().nullable();

export const followUp = z.object({
  skill: z.string(),
  proposal: proposal.describe("The last that was accepted"),
  decided_at: instant,
  decided_by: z.string(),
  owner: text,
  revision,
  outcome: z.enum(FOLLOW_UP_OUTCOMES).describe("The last three are for fix and merge"),
  summary: z.string(),
  since: date.describe("The day it was retired, restored or found in need of work"),
  reach: z.object({
    from: date,
    sessions: count.describe("Recent, begun after the decision, with a listing, where it used to be listed"),
    sessions_reached: count,
    people: count,
    people_reached: count.describe("Those whose latest such session shows the change"),
    people_unheard: count.describe("Others who had it, with no such session"),
    sessions_unknown: count.describe("Recent sessions that sent no listing"),
    agents_behind: names,
  }),
  savings: z.object({
    tokens_freed: estimate.describe("Its listing entry × the model calls that no longer carried it"),
    tokens_saved: estimate.describe("The same, less what descriptions that came back took"),
    regained: names.describe("Skills whose description came back when it left"),
  }),
  asks: z.object({
    tasks: count.describe("Tasks since its retirement that did any of these"),
    typed: count,
    loaded: count.describe("By the model, where the change had not arrived, or by another skill"),
    failed: count,
    named: count.describe("In a rating's comment or expected skills"),
    task_ids: names.describe("The latest 100"),
  }),
  archive_on: date.nullable().describe("When archiving is proposed, if it stays quiet"),
});

export const followUpList = listOf(followUp);

export const changesQuery = z.object({
  skill: z.string().optional().describe("Only this skill's"),
  restore: flag.optional().describe("true: what would restore `skill`, whatever was decided"),
});

export const patchQuery = changesQuery.extend({
  place: z.string().optional().describe("Which patch; needed if there are several"),
});

const agentStep = z.object({ agent: z.string(), skills: names, instruction: z.string(), text: z.string() });

export const changes = z.object({
  patches: z.array(
    z.object({
      place: z.string().describe("The repository or folder in whose root to apply it"),
      file_name: z.string(),
      skills: names,
      scanned_at: instant.describe("It fits the files as they were then"),
      text: z.string(),
    }),
  ),
  snippets: z.array(agentStep),
  releases: z.array(agentStep).describe("What brings a patched plugin to each agent's users"),
  notes: z.array(z.object({ skill: z.string(), text: z.string() })).describe("What no patch can do, and why"),
  todos: z.array(z.object({ skill: z.string(), proposal, owner: text, evidence: z.string(), steps: names })),
});

export const digestQuery = reportFilter.pick({ to: true }).extend({
  from: date.optional().describe("First day. Default: 6 days before `to`"),
  format: z.enum(["json", "markdown"], "must be json or markdown").optional(),
});

export const digestReport = z.object({ markdown: z.string() });

export type EvidenceOfTheDay = z.output<typeof evidenceOfTheDay>;
export type ReviewItem = z.output<typeof reviewItem>;
export type ReviewQuery = z.output<typeof reviewQuery>;
export type ReviewQueue = z.output<typeof reviewQueue>;
export type DecisionRequest = z.output<typeof decisionRequest>;
export type LogEntry = z.output<typeof logEntry>;
export type LogQuery = z.output<typeof logQuery>;
export type FollowUp = z.output<typeof followUp>;
export type ChangesQuery = z.output<typeof changesQuery>;
export type Changes = z.output<typeof changes>;
export type DigestQuery = z.output<typeof digestQuery>;
export type Digest = z.output<typeof digestReport>;
