import type { Situation } from "../drafts";
import type { Member } from "../team";

const LAST_REPORT_DAYS_AGO = 6;

const members = ["dev-36", "dev-37"].map(
  (handle): Member => ({
    handle,
    agent: {
      name: "opencode",
      source: "transcript",
      contextWindow: 200_000,
      slowness: 1.2,
      version: () => "1.2.0",
      model: () => "claude-sonnet-4-5",
    },
    projects: ["infra", "data-platform"],
    pullLagDays: 0,
    persistence: 0.5,
    sessionHours: ({ daysAgo, weekend }, random) =>
      weekend || daysAgo < LAST_REPORT_DAYS_AGO ? [] : [9 + 7 * random.fraction()],
  }),
);

/** Two people's agent reported on every working day, until an upgrade removed its plugin. */
export const quietSource: Situation = { name: "quiet-source", members };
