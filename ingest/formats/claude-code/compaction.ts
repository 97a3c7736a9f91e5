import { TRANSCRIPT_SOURCE } from "@/core/sources";
import { estimateTokens } from "@/core/token-estimate";
import { folderOfBody, referencesIn } from "./body-text";
import { listedName } from "./listing";
import { settleSkillCalls } from "./loads";
import { emit, type Reading } from "./reading";
import { copyOf } from "./requests";
import { type Fields, object, objects, type Row, skillName, string } from "./row";
import { learnFolder } from "./skill-folders";

export function readCompaction(reading: Reading, row: Row): void {
  const { thread } = reading;
  const { task } = thread;
  settleSkillCalls(reading);
  const isManual = object(row.fields.compactMetadata).trigger === "manual";
  const midTask = task !== undefined && (thread.id !== undefined || (!task.outcome && !isManual));
  const place = midTask ? { after_calls: task.calls } : {};
  thread.compaction = { type: "context.compacted", id: `compaction:${row.uuid}`, time: row.time, ...place };
  thread.dropped = thread.bodies;
  thread.bodies = [];
  if (task) task.reads = [];
  // Some versions do not send the listing again.
  if (thread.listing) thread.listing = { ...thread.listing, loss: "due", unsentRow: row.uuid };
  send(reading, row);
}

/** The bodies that come back arrive in a later row, and fill in the same event. */
export function readKeptBodies(reading: Reading, row: Row, attachment: Fields): void {
  const { thread } = reading;
  const skills = objects(attachment.skills);
  if (skills.length === 0 || thread.compaction?.type !== "context.compacted") return;
  thread.bodies = skills.map((restored) => {
    const text = string(restored.content) ?? "";
    const folder = folderOfBody(text);
    const typed = skillName(restored.name);
    const skill = folder ? learnFolder(reading, folder, typed).skill : (listedName(reading, typed) ?? typed);
    const before = thread.dropped?.find((body) => body.skill === skill);
    return {
      skill,
      mentions: [],
      scripts: referencesIn(text).scripts,
      ...before,
      tokens: estimateTokens(text),
    };
  });
  thread.compaction.kept = thread.bodies.map(({ skill, tokens }) => ({ name: skill, tokens }));
  send(reading, row);
  thread.compaction = undefined;
  thread.dropped = undefined;
}

function send(reading: Reading, row: Row): void {
  const { task, compaction } = reading.thread;
  if (!compaction) return;
  if (task) emit(reading, "after_calls" in compaction ? compaction : { ...compaction, task_id: undefined });
  else if (!copyOf(reading, row)) {
    reading.sink.event({ ...compaction, session_id: row.session, source: TRANSCRIPT_SOURCE });
  }
}
