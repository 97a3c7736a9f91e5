import type { PruneVerdict } from "@/core/api/prune";
import type { FollowUp, LogEntry } from "@/core/api/weekly-review";
import type { Proposal } from "@/core/prune-decisions";
import type { Tone } from "../ui/badge";
import { formatDate } from "../ui/format-dates";

interface Label {
  label: string;
  tone: Tone;
}

export const VERDICTS: Record<PruneVerdict, Label> = {
  retire: { label: "Retire", tone: "bad" },
  fix: { label: "Fix", tone: "warn" },
  merge: { label: "Merge", tone: "accent" },
  wait: { label: "Wait", tone: "neutral" },
  keep: { label: "Keep", tone: "good" },
};

export const PROPOSALS: Record<Proposal, Label & { accepted: string; effect: string }> = {
  retire: {
    ...VERDICTS.retire,
    accepted: "Retired",
    effect: "Accepting gives you a patch or a setting that takes it out of the listing. Nothing is deleted.",
  },
  fix: { ...VERDICTS.fix, accepted: "To fix", effect: "Accepting makes it a to-do for its owner." },
  merge: { ...VERDICTS.merge, accepted: "To merge", effect: "Accepting makes it a to-do for its owner." },
  archive: {
    label: "Archive",
    tone: "neutral",
    accepted: "Archived",
    effect:
      "Accepting gives you a patch that moves its folder out of the agents’ sight, or a setting that turns it off.",
  },
  restore: {
    label: "Restore",
    tone: "good",
    accepted: "Restored",
    effect: "Accepting gives you the patch or the setting that brings it back. Keeping leaves it retired.",
  },
};

export const OUTCOMES: Record<FollowUp["outcome"] | "reached_so_far", Label> = {
  reached: { label: "Reached the agents", tone: "good" },
  reached_so_far: { label: "Reached those heard from", tone: "accent" },
  partly_reached: { label: "Reached some", tone: "warn" },
  not_reached: { label: "Not reached", tone: "bad" },
  unknown: { label: "Not known", tone: "neutral" },
  resolved: { label: "Resolved", tone: "good" },
  edited: { label: "Edited", tone: "accent" },
  to_do: { label: "Not done yet", tone: "warn" },
};

/** The API gives its date as programs read it. */
export const decisionInWords = ({ summary, until }: Pick<LogEntry, "summary" | "until">): string =>
  until ? summary.replace(until, formatDate(until)) : summary;
