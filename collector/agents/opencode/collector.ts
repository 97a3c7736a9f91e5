import type { Collector } from "../../hook/collector";
import { meetLoadedSkill } from "../skill-on-disk";
import type { Memory, Note } from "./note";

export const collector: Collector<Note, Memory> = {
  async read(visit) {
    for (const { events, state } of visit.notes) {
      visit.memory.state = state;
      for (const event of events) {
        // Asking git who works here would hold up OpenCode, so it is done now.
        const identity = event.type === "task.started" && visit.identify(state.thread?.directory);
        visit.emit({ ...meetLoadedSkill(event, state.thread, visit), ...identity });
      }
    }
  },
  // Ratings come from `skillwatch rate`, which has the collector of `rated-text.ts`.
  textOfTask: async () => [],
};
