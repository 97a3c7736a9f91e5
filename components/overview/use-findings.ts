import {
  CircleAlert,
  FileWarning,
  FlaskConical,
  GitCompareArrows,
  type LucideIcon,
  MessageSquare,
  Scissors,
} from "lucide-react";
import type { FindingRow } from "@/core/api/catalog";
import type { List } from "@/core/api/common";
import type { ErrorGroup } from "@/core/api/errors";
import type { RunSummary } from "@/core/api/eval-runs";
import type { FeedbackQueue } from "@/core/api/feedback";
import type { PairsReport } from "@/core/api/pairs";
import type { ReviewQueue } from "@/core/api/weekly-review";
import { useHasRole } from "../data/session";
import { type Report, useReport } from "../data/use-report";
import { useWorkspace } from "../data/workspace";
import { useAllErrors } from "../errors/use-errors";
import { useIsNew } from "../errors/use-is-new";
import { headlineOf } from "../evals/run-words";
import { useLinks } from "../filters/use-links";
import { useReportFilter } from "../filters/use-report-filter";
import type { Tone } from "../ui/badge";
import { formatCount, formatShare, plural } from "../ui/format-numbers";

interface Finding {
  icon: LucideIcon;
  tone: Tone;
  title: string;
  evidence: string;
  params?: Record<string, string>;
}

/** The place of one kind of finding, which is empty until its report has answered. */
export interface Slot {
  path: string;
  /** Ends "Looking for …". */
  subject: string;
  finding?: Finding & { href: string };
  error?: Error | null;
  retry?(): void;
}

const MOST_CARDS = 4;

/** Leads with what broke lately. */
function failing(
  { items, total }: List<ErrorGroup>,
  isNew: (group: ErrorGroup) => boolean,
): Finding | undefined {
  const fresh = items.filter(isNew);
  const [worst] = (fresh.length > 0 ? fresh : items).toSorted((a, b) => b.failures - a.failures);
  if (!worst) return undefined;
  const failures = `${worst.skill} failed ${plural(worst.failures, "time")}`;
  return {
    icon: CircleAlert,
    tone: "bad",
    title: `${plural(total, "failure cause")}${fresh.length > 0 ? `, ${formatCount(fresh.length)} new` : ""}`,
    evidence: `${fresh.length > 0 ? "New" : "Most often"}: ${failures}${worst.path ? ` in ${worst.path}` : ""}.`,
  };
}

function faulty({ total, items: [first] }: List<FindingRow>): Finding | undefined {
  return (
    first && {
      icon: FileWarning,
      tone: "warn",
      title: plural(total, "lint error"),
      evidence: `${first.skill}: ${first.message}`,
      params: { severity: "error" },
    }
  );
}

function regressing({ items: [latest] }: List<RunSummary>): Finding | undefined {
  if (!latest?.regressed) return undefined;
  return {
    icon: FlaskConical,
    tone: "bad",
    title: "The last eval run regressed",
    evidence: `${headlineOf(latest)}.`,
  };
}

function conflicting({ conflicts, items: [pair] }: PairsReport): Finding | undefined {
  if (conflicts === 0 || !pair || pair.both.rate === null) return undefined;
  return {
    icon: GitCompareArrows,
    tone: "warn",
    title: plural(conflicts, "suspected conflict"),
    evidence: `With ${pair.skills.join(" and ")}, ${formatShare(pair.both.rate)} of ${plural(pair.both.judged, "task")} went badly.`,
  };
}

function undecided({ proposals, items, total }: ReviewQueue): Finding | undefined {
  if (total === 0) return undefined;
  const kinds = Object.entries(proposals).filter(([, count]) => count > 0);
  const first = items.map(({ skill, proposal }) => `${proposal} ${skill}`).join(", ");
  return {
    icon: Scissors,
    tone: "accent",
    title: `${plural(total, "skill")} to decide on`,
    evidence: `${kinds.map(([proposal, count]) => `${formatCount(count)} to ${proposal}`).join(", ")}. First: ${first}.`,
  };
}

function unanswered({ total, items: [latest] }: FeedbackQueue): Finding | undefined {
  return (
    latest && {
      icon: MessageSquare,
      tone: "accent",
      title: `${plural(total, "bad rating")} to triage`,
      evidence: latest.comment ? `“${latest.comment}”` : "Each one can become an eval case.",
      params: { rating: "bad" },
    }
  );
}

/** What needs a decision. In a large company two of these take seconds, so none waits for another. */
export function useFindings(): Slot[] {
  const filter = useReportFilter();
  const links = useLinks();
  const isNew = useIsNew();
  const errors = useAllErrors();
  const pairs = useReport<PairsReport>("/pairs", { ...filter, limit: 1 });
  const review = useReport<ReviewQueue>("/review", { ...filter, limit: 1 });
  const { has_catalog } = useWorkspace();
  const lint = useReport<List<FindingRow>>("/findings", has_catalog ? { severity: "error", limit: 1 } : null);
  const triages = useHasRole("reviewer");
  const runs = useReport<List<RunSummary>>("/eval-runs", triages ? { mode: "library", limit: 1 } : null);
  const feedback = useReport<FeedbackQueue>(
    "/feedback",
    triages ? { ...filter, status: "open", rating: "bad", limit: 1 } : null,
  );
  function slot<Data>(
    path: string,
    subject: string,
    { data, error, retry }: Report<Data>,
    find: (data: Data) => Finding | undefined,
  ): Slot[] {
    if (!data) return [{ path, subject, error, retry }];
    const finding = find(data);
    return finding
      ? [{ path, subject, finding: { ...finding, href: links.page(path, finding.params) } }]
      : [];
  }
  const slots = [
    ...slot("/prune", "skills to decide on", review, undecided),
    ...slot("/errors", "failures", errors, (groups) => failing(groups, isNew)),
    ...slot("/conflicts", "conflicts", pairs, conflicting),
    ...(triages ? slot("/feedback", "bad ratings", feedback, unanswered) : []),
  ];
  // What went wrong in traffic comes first, and a fifth card would crowd the row.
  return [
    ...slots,
    ...(runs.data ? slot("/evals", "eval runs", runs, regressing) : []),
    ...(lint.data ? slot("/findings", "lint errors", lint, faulty) : []),
  ].slice(0, MOST_CARDS);
}
