import type { Situation } from "../drafts";
import { CLAUDE_CODE } from "../team";

const EXPORTERS = ["dev-01", "dev-04", "dev-05", "dev-08"];

/** Some people's Claude Code also exports OTLP. Each load that both channels report must count once. */
export const secondChannel: Situation = {
  name: "second-channel",
  editEvents(events, { member }) {
    if (member.agent !== CLAUDE_CODE || !EXPORTERS.includes(member.handle)) return events;
    return events.flatMap((event) => {
      if (event.type !== "skill.loaded" || event.thread_id || event.trigger === "read") return event;
      const { type, time, session_id, task_id, skill, trigger, latency_ms } = event;
      return [event, { type, time, session_id, task_id, skill, trigger, latency_ms, source: "otlp" }];
    });
  },
};
