import type { EventInput } from "@/core/events";
import { fieldsOf } from "./host-values";
import type { Recorder } from "./recorder";
import { attributesOf, narrowScope } from "./scope";
import { stamp } from "./stamp";
import { createThread, type TaskState } from "./thread";
import type { Client, Feedback, Scope, Task, TaskOptions } from "./types";
import { UsageMeter } from "./usage-meter";

export interface Parent {
  recorder: Recorder;
  scope: Scope;
  sessionId?: string;
  ratingLink: Client["ratingLink"];
}

export function startTask(parent: Parent, options: TaskOptions | undefined): Task {
  const { recorder, sessionId } = parent;
  const { id: givenId, prompt } = fieldsOf(options);
  const id = recorder.idOf(givenId);
  const scope = narrowScope(parent.scope, options);
  const place = { session_id: sessionId, task_id: id, agent: scope.agent };
  const state: TaskState = { recorder, place, meters: new Map(), openSubagents: new Set(), hasEnded: false };
  const meter = new UsageMeter();
  const began = performance.now();

  let sendsText = scope.prompts;
  const withheld: EventInput[] = [];

  /** Text that may not leave yet waits in a copy with the same id, which fills the field in if it is sent. */
  function recordWithText(event: EventInput, text: { prompt?: string } | { reply?: string }): void {
    const stamped = { ...event, ...stamp() };
    recorder.record(sendsText ? { ...stamped, ...text } : stamped);
    if (!sendsText && Object.values(text)[0] !== undefined) withheld.push({ ...stamped, ...text });
  }

  function releaseText(): void {
    sendsText = true;
    for (const event of withheld.splice(0)) recorder.record(event);
  }

  recordWithText({ type: "task.started", ...place, ...attributesOf(scope) }, { prompt });

  return {
    ...createThread(state, meter),
    id,
    sessionId,

    end(given) {
      if (state.hasEnded) return;
      state.hasEnded = true;
      for (const subagent of state.openSubagents) subagent.end();
      const ending = fieldsOf(given);
      const result = { outcome: ending.outcome ?? "success", duration_ms: performance.now() - began };
      const fields = { ...place, ...attributesOf(scope), ...result, ...meter.totals(ending) };
      recordWithText({ type: "task.ended", ...fields }, { reply: ending.reply });
    },

    feedback(given) {
      const { rating, by = "person", attachText = by === "person" } = fieldsOf(given);
      recorder.record({ ...feedbackEvent(given), ...place });
      // The server rejects any other rating, and the task is then not rated.
      if (attachText === true && (rating === "good" || rating === "bad")) releaseText();
    },

    async ratingLink(choice) {
      const link = await parent.ratingLink({ taskId: id, sessionId });
      if (link && fieldsOf(choice).attachText === true) releaseText();
      return link;
    },
  };
}

export function feedbackEvent(given: Feedback): EventInput {
  const { rating, comment, expectedSkills, by } = fieldsOf(given) as Feedback;
  return { type: "feedback", rating, comment, expected_skills: expectedSkills as string[] | undefined, by };
}
