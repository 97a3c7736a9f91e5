import { versionOfSkillFile } from "@/core/version-hash";
import { isOn } from "../hook/profile";
import { findEndpoint } from "./endpoint";
import { asId, fieldsOf } from "./host-values";
import { Ledger } from "./ledger";
import { Outbox } from "./outbox";
import { Recorder } from "./recorder";
import { requestLink } from "./request-link";
import { narrowScope, scopeOfEnvironment } from "./scope";
import { startSession } from "./session";
import { feedbackEvent, type Parent, startTask } from "./task";
import type { Client, ClientOptions, TaskReference } from "./types";
import { Versions } from "./versions";

export type * from "./types";

/** Like every other call, it never throws into the host. */
export function versionOf(skillFile: string | Uint8Array): string | undefined {
  const text = skillFile instanceof Uint8Array ? new TextDecoder().decode(skillFile) : skillFile;
  return typeof text === "string" ? versionOfSkillFile(text) : undefined;
}

export function createClient(given?: ClientOptions): Client {
  const options = fieldsOf(given);
  const ledger = new Ledger(options.onProblem);
  const endpoint = findEndpoint(options);
  const outbox = new Outbox(endpoint, ledger, options);
  // As in an eval run, whose traffic must never count.
  const isDisabled = isOn(process.env.SKILLWATCH_DISABLE);
  const recorder = new Recorder(isDisabled ? { add() {} } : outbox, ledger);
  const versions = new Versions(
    isDisabled ? "SKILLWATCH_DISABLE is set, so everyone gets the baseline." : endpoint,
    ledger,
  );

  async function ratingLink(reference: TaskReference) {
    const task = readReference(reference);
    if (task) return requestLink(endpoint, ledger, task);
    return void ledger.report("invalid", "A rating link needs a taskId.");
  }

  const parent: Parent = { recorder, scope: narrowScope(scopeOfEnvironment(), options), ratingLink };
  return {
    session: (sessionOptions) => startSession(parent, sessionOptions),
    task: (taskOptions) => startTask(parent, taskOptions),
    feedback(feedback) {
      const task = readReference(feedback);
      // With no task, the server would make one of the rating alone.
      if (!task) ledger.report("invalid", "Feedback needs a taskId.", 1);
      else recorder.record({ ...feedbackEvent(feedback), task_id: task.taskId, session_id: task.sessionId });
    },
    ratingLink,
    version: (question) => versions.ask(question),
    flush: (timeoutMs) => outbox.flush(timeoutMs),
    close: (timeoutMs) => outbox.close(timeoutMs),
    stats: () => outbox.stats(),
  };
}

function readReference(given: TaskReference): TaskReference | undefined {
  const fields = fieldsOf(given);
  const taskId = asId(fields.taskId);
  return taskId === undefined ? undefined : { taskId, sessionId: asId(fields.sessionId) };
}
