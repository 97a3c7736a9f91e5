import type { EventInput } from "@/core/events";
import { createIdentifier } from "../identity";
import { type Collector, HOOK_SOURCE } from "./collector";
import type { Letter, Station } from "./inbox";
import { noteTask, readRecord, type SessionRecord, saveRecord } from "./session-record";
import { meetSkill } from "./sightings";
import { spoolEvents } from "./spool";

/** Set by the build. A reader's state is its own affair, so another release starts afresh. */
const RELEASE = process.env.SKILLWATCH_RELEASE;

const EVENTS_IN_MEMORY = 1_000;

/** How long a file can trail the last hook, and how long a silent session is believed to be at work. */
const LAG_MS = 1_000;
const ABANDONED_MS = 3_600_000;

/** Reads what is new in a session. Events reach the spool before the position moves, so a kill loses none. */
export async function visitSession(
  station: Station,
  collector: Collector,
  session: string,
  letters: Letter[],
) {
  const { profile } = station;
  const record = readRecord(station, session) ?? { session, signalledAt: 0, tasks: [], memory: {} };
  const before = JSON.stringify(record);
  if (record.release !== RELEASE) Object.assign(record, { release: RELEASE, memory: {} });
  for (const letter of letters) {
    record.file = letter.file ?? record.file;
    record.folder ??= letter.folder;
    record.automated = letter.automated;
    record.signalledAt = letter.time;
    // A hook that runs in the background can come after the session's last.
    if (!letter.note) record.ended = letter.ended;
    else record.ended ||= letter.ended;
  }

  record.settled = Date.now() - record.signalledAt > (record.ended ? LAG_MS : ABANDONED_MS);

  const events: EventInput[] = [];
  await collector.read({
    session,
    file: record.file,
    folder: record.folder,
    notes: letters.flatMap(({ note }) => (note === undefined ? [] : [note])),
    memory: record.memory,
    final: record.settled,
    prompts: profile.config.prompts === true,
    identify: (folder) => identityOf(station, record, folder),
    emit(event) {
      noteTask(record, event);
      if (events.push({ ...event, source: HOOK_SOURCE }) >= EVENTS_IN_MEMORY) {
        spoolEvents(profile, events.splice(0));
      }
    },
    meetSkill: (skill) => meetSkill(station, skill, identityOf(station, record, record.folder)),
  });
  spoolEvents(profile, events);

  if (JSON.stringify(record) !== before) saveRecord(station, record);
  return record;
}

function identityOf({ profile }: Station, record: SessionRecord, folder: string | undefined) {
  const { user, pseudonym } = profile.config;
  const of = JSON.stringify([folder, user, pseudonym]);
  record.identities ??= {};
  record.identities[of] ??= createIdentifier({}, { user, pseudonym })(folder);
  return { ...record.identities[of], automated: record.automated || undefined };
}
