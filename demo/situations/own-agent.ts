import type { Situation } from "../drafts";
import { defineSkill } from "../skill";
import type { Member } from "../team";

const FIRST_LISTING_DAYS_AGO = 58;

const projects = ["support-desk"] as const;

const skills = [
  defineSkill("refund-policy", {
    projects,
    demand: 1,
    typedShare: 0,
    exchanges: [
      [
        "The customer was charged twice for one {thing}. What can I offer?",
        "A full refund of the second charge, with no approval needed.",
      ],
      ["Can we still refund after 45 days?", "Only as store credit, unless the item was faulty."],
    ],
  }),
  defineSkill("reply-tone", {
    projects,
    demand: 0.6,
    typedShare: 0,
    exchanges: [
      ["Draft a reply about the late {thing}", "Drafted one that apologises once and gives the new date."],
    ],
  }),
];

const members = Object.entries({ "support-01": "api", "support-02": "api", "support-03": "otlp" }).map(
  ([handle, source]): Member => ({
    handle,
    agent: {
      name: "support-assistant",
      source,
      contextWindow: 200_000,
      slowness: 4,
      version: () => "1.4.0",
      model: () => "claude-haiku-4-5",
    },
    projects,
    pullLagDays: 0,
    persistence: 0.3,
    sessionHours: ({ weekend }, random) =>
      Array.from({ length: random.between(0, weekend ? 2 : 5) }, () => 8 + 9 * random.fraction()),
  }),
);

/**
 * The team's own agent. At first it reported no listing, so its exposure of those days has to be assumed.
 * One of its desks reports by OTLP, which now and then redacts a skill's name.
 */
export const ownAgent: Situation = {
  name: "own-agent",
  skills,
  members,
  editSession(session) {
    if (session.project !== "support-desk") return;
    session.sendsNoListing = session.daysAgo > FIRST_LISTING_DAYS_AGO;
    session.skills = new Map([...session.skills].filter(([, skill]) => skill.projects));
  },
  editTask(task) {
    if (task.session.project !== "support-desk" || task.needed) return;
    task.exchange = [
      "Summarise this conversation about the {thing}",
      "They have asked twice where it is, and want a date.",
    ];
    task.complaints = ["Left out what the customer actually asked for."];
  },
  editEvents(events, { member }, random) {
    if (!members.includes(member) || member.agent.source !== "otlp") return events;
    return events.map((event) => {
      if (event.type !== "skill.loaded" || !random.chance(0.3)) return event;
      const { time, session_id, task_id, source, trigger, latency_ms } = event;
      return { type: "skill.unnamed", time, session_id, task_id, source, trigger, latency_ms };
    });
  },
};
