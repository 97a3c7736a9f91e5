import { fieldsOf } from "./host-values";
import { attributesOf, narrowScope } from "./scope";
import { type Parent, startTask } from "./task";
import type { KeptSkill, ListedSkill, Session, SessionOptions, Task } from "./types";

export function startSession(client: Parent, options: SessionOptions | undefined): Session {
  const { recorder } = client;
  const id = recorder.idOf(fieldsOf(options).id);
  const scope = narrowScope(client.scope, options);
  const place = { session_id: id, ...attributesOf(scope) };
  let latest: Task | undefined;

  return {
    id,

    listed(skills) {
      recorder.record({ type: "skills.listed", ...place, skills: skills as (string | ListedSkill)[] });
    },

    compacted(kept) {
      // The task knows how many calls came before.
      if (latest) latest.compacted(kept);
      else recorder.record({ type: "context.compacted", ...place, kept: kept as (string | KeptSkill)[] });
    },

    task(taskOptions) {
      latest = startTask({ ...client, scope, sessionId: id }, taskOptions);
      return latest;
    },
  };
}
