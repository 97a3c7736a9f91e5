import type { EventInput } from "@/core/events";
import type { Thread } from "@/ingest/formats/thread/state";
import type { Visit } from "../hook/collector";
import { nativePath } from "../identity";

/** Tells the catalog of a loaded skill. Its file gives the version where the session holds only part of the body. */
export function meetLoadedSkill(
  event: EventInput,
  thread: Thread | undefined,
  visit: Pick<Visit, "meetSkill">,
) {
  if (event.type !== "skill.loaded") return event;
  const known = thread?.folders.findLast(({ skill }) => skill === event.skill);
  if (!known) return event;
  const file = nativePath(`${known.folder}/SKILL.md`);
  const onDisk = visit.meetSkill({ name: known.skill, file, scope: event.scope, time: Number(event.time) });
  return { ...event, version: event.version ?? onDisk?.version };
}
