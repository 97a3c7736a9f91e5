import { isDeepStrictEqual } from "node:util";
import type { LoggedEvent, LoggedRow, Report } from "@/core/logged-event";
import type { Tables } from "@/db/store";
import type { Changes } from "./changes";
import { type IdentifiedEvent, unnamedTaskKey } from "./identify-event";
import { mergeContent, mergeMoment, mergeTaskName } from "./merge-copies";
import { homeOf } from "./place-loose-events";

/** Writes one event to the log. False if the log already had it, though this copy may add to it. */
export function appendEvent(tables: Tables, identified: IdentifiedEvent, changes: Changes): boolean {
  const incoming = toLogged(tables, identified);
  const copies = tables.events.withKey(incoming.key);
  const [first] = copies;
  if (!first) {
    tables.events.append(incoming);
    changes.added(incoming);
    return true;
  }

  const content = mergeContent(first, incoming, tables.listings);
  let placed = false;
  for (const copy of copies) {
    const samePlace = copy.loose || incoming.loose || copy.session === incoming.session;
    placed ||= samePlace;
    update(tables, copy, { ...copy, ...content, ...(samePlace && mergePlace(copy, incoming)) }, changes);
  }
  if (!placed) {
    // The same id under another session: a fork's copy of its history.
    tables.events.append({ ...incoming, ...content });
    for (const copy of copies) tables.sessions.link(copy.session, incoming.session);
    changes.added(incoming);
  }
  return false;
}

function toLogged(tables: Tables, { key, time, event }: IdentifiedEvent): LoggedEvent {
  const { type, id: _id, time: given, session_id, task_id, ...fields } = event;
  const taskKey = task_id ?? unnamedTaskKey(key);
  const report: Record<string, unknown> = fields;
  if (event.type === "skills.listed") {
    delete report.skills;
    report.listing = tables.listings.intern(event.skills);
  }
  return {
    key,
    type,
    session:
      session_id === undefined ? homeOf(tables, taskKey, time) : tables.sessions.intern(session_id, false),
    loose: session_id === undefined,
    taskKey,
    named: task_id !== undefined,
    time,
    timed: given !== undefined,
    copied: false,
    reports: [report as Report],
  };
}

function mergePlace(copy: LoggedRow, incoming: LoggedEvent) {
  const { session, loose } = copy.loose && !incoming.loose ? incoming : copy;
  return { session, loose, ...mergeMoment(copy, incoming), ...mergeTaskName(copy, incoming) };
}

function update(tables: Tables, before: LoggedRow, after: LoggedRow, changes: Changes): void {
  if (isDeepStrictEqual(before, after)) return;
  tables.events.replace(after);
  const onlyFilledIn = after.named && isDeepStrictEqual(before, { ...after, reports: before.reports });
  if (!onlyFilledIn) changes.disturbed(before);
  changes.added(after);
}
