import { asText, fieldsOf } from "./host-values";
import type { Recorder } from "./recorder";
import type { KeptSkill, ListedSkill, Subagent, Thread, Totals } from "./types";
import { UsageMeter } from "./usage-meter";
import { derive, errorMessage, errorName, exitCodeOf, watch } from "./watch";

/** What all threads of one task share. */
export interface TaskState {
  recorder: Recorder;
  place: { session_id?: string; task_id: string; agent?: string };
  /** By subagent. */
  meters: Map<string, UsageMeter>;
  openSubagents: Set<Subagent>;
  hasEnded: boolean;
}

export function createThread(task: TaskState, meter: UsageMeter, thread_id?: string): Thread {
  const { recorder } = task;
  const place = { ...task.place, thread_id };

  const thread: Thread = {
    listed(skills) {
      recorder.record({ type: "skills.listed", ...place, skills: skills as (string | ListedSkill)[] });
    },

    modelCall: (usage) => meter.count(usage),

    load(skill, work, options) {
      const { trigger, parent, scope, version, tokens } = fieldsOf(options);
      return watch(work, {
        done(result, latencyMs) {
          const derived = { version: derive(version, result), tokens: derive(tokens, result) };
          thread.loaded(skill, { trigger, parent, scope, latencyMs, ...derived });
        },
        failed(error) {
          thread.failed(skill, { kind: "load", message: errorMessage(error), version: asText(version) });
        },
      });
    },

    loaded(skill, details) {
      const { trigger, parent, version, scope, tokens, latencyMs: latency_ms } = fieldsOf(details);
      const fields = { trigger, parent, version, scope, tokens, latency_ms, after_calls: meter.calls };
      recorder.record({ type: "skill.loaded", ...place, skill, ...fields });
    },

    failed(skill, details) {
      const { kind, message, path, exitCode: exit_code, version } = fieldsOf(details);
      recorder.record({ type: "skill.failed", ...place, skill, kind, message, path, exit_code, version });
    },

    used(skill, path, details) {
      const { tokens } = fieldsOf(details);
      recorder.record({ type: "skill.used", ...place, skill, path, tokens, after_calls: meter.calls });
    },

    script(skill, path, work, options) {
      const { tokens, exitCode } = fieldsOf(options);
      return watch(work, {
        done(result) {
          thread.used(skill, path, { tokens: derive(tokens, result) });
          // spawnSync gives null for a script that a signal ended, or that never started.
          const code = derive(exitCode as (from: typeof result) => number | undefined, result);
          if (code !== undefined && code !== 0)
            thread.failed(skill, { kind: "script", path, exitCode: code });
        },
        failed(error) {
          thread.used(skill, path);
          thread.failed(skill, {
            kind: "script",
            path,
            exitCode: exitCodeOf(error),
            message: errorName(error),
          });
        },
      });
    },

    compacted(kept) {
      // With a count, the server would place it within the task that has ended.
      const after_calls = task.hasEnded ? undefined : meter.calls;
      recorder.record({
        type: "context.compacted",
        ...place,
        kept: kept as (string | KeptSkill)[],
        after_calls,
      });
    },

    subagent: (options) => createSubagent(task, recorder.idOf(fieldsOf(options).id)),
  };
  return thread;
}

function createSubagent(task: TaskState, id: string): Subagent {
  // A subagent that is resumed within a task goes on counting its calls.
  const meter = task.meters.get(id) ?? new UsageMeter();
  task.meters.set(id, meter);
  const subagent: Subagent = {
    ...createThread(task, meter, id),
    id,
    end(totals?: Totals) {
      task.openSubagents.delete(subagent);
      task.recorder.record({
        type: "task.ended",
        ...task.place,
        thread_id: id,
        ...meter.totals(fieldsOf(totals)),
      });
    },
  };
  task.openSubagents.add(subagent);
  return subagent;
}
