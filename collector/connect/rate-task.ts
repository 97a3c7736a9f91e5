import { randomUUID } from "node:crypto";
import { realpathSync } from "node:fs";
import { resolve, sep } from "node:path";
import type { TaskRow } from "@/core/api/tasks";
import { maskSecrets } from "@/core/secrets";
import type { Agent } from "../agents/agent";
import type { Verdict } from "../hook/collector";
import type { Profile } from "../hook/profile";
import { startCoolDown } from "../hook/question";
import { type RatedTask, spoolRating } from "../hook/rating";
import { allRecords } from "../hook/session-record";
import { segmentsOf } from "../hook/spool";
import { noted } from "../hook/status";
import { postEvents, type Server } from "../post-events";
import { catchUp, sendNow, signalOpenSessions } from "./catch-up";

export interface Rated {
  task_id: string;
  session_id: string;
  agent: string | null;
  /** When the task was last worked on, where this machine knows. */
  time?: number;
  with_prompt: boolean;
  with_answer: boolean;
  /** If not, the rating waits in the spool. */
  delivered: boolean;
}

const real = (folder: string) => {
  try {
    return realpathSync(folder);
  } catch {
    return resolve(folder);
  }
};

/** The latest task that was done in `folder`, else in the nearest folder above it; or the task of that id. */
function findTask(profiles: Profile[], agents: readonly Agent[], folder: string, id: string | undefined) {
  const here = real(folder) + sep;
  const all = profiles.flatMap((profile) =>
    agents.flatMap((agent) =>
      allRecords({ profile, agent: agent.name }).flatMap((record) => {
        const root = record.folder && real(record.folder) + sep;
        const depth = root && here.startsWith(root) ? root.length : 0;
        return record.tasks.map((task) => ({ profile, agent, record, task, depth }));
      }),
    ),
  );
  const matches = all.filter(({ task, depth }) => (id === undefined ? depth > 0 : task.task_id === id));
  return matches.sort((a, b) => b.depth - a.depth || b.task.time - a.task.time)[0];
}

/** Undefined if no collector on this machine has seen such a task. */
export async function rateLocalTask(
  profiles: Profile[],
  agents: readonly Agent[],
  which: { folder: string; task?: string },
  verdict: Verdict,
): Promise<Rated | undefined> {
  for (const profile of profiles) {
    signalOpenSessions(profile, agents);
    await catchUp(profile, agents);
  }
  const found = findTask(profiles, agents, which.folder, which.task);
  if (!found) return undefined;
  const { profile, agent, record, task } = found;
  const rated: RatedTask = { task, origin: { collector: await agent.loadCollector(), record } };
  const given = { ...verdict, id: randomUUID(), time: Date.now() };
  const { prompt, answer } = await spoolRating(profile, rated, given);
  startCoolDown(profile);
  await sendNow(profile);

  const delivered = !segmentsOf(profile).some(({ kind }) => kind === "ratings");
  const rejection = noted(profile, "last-rejection");
  if (rejection && rejection.time >= given.time)
    throw new Error(`The server rejected it: ${rejection.message}`);
  return { ...task, agent: agent.name, with_prompt: prompt, with_answer: answer, delivered };
}

/** The server is asked first, since feedback for a mistyped id would make a task of it. */
export async function rateRemoteTask(server: Server, id: string, verdict: Verdict): Promise<Rated> {
  const response = await fetch(`${server.url}/api/v1/tasks/${encodeURIComponent(id)}`, {
    headers: server.key ? { authorization: `Bearer ${server.key}` } : {},
    signal: AbortSignal.timeout(15_000),
    redirect: "manual",
  }).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  if (!response?.ok || typeof answer?.session_id !== "string") {
    const reason = response ? `says: ${answer?.error?.message ?? response.status}` : "cannot be reached";
    throw new Error(`Nothing was rated. No agent here ran task ${id}, and ${server.url} ${reason}`);
  }
  const { task_id, session_id, agent }: TaskRow = answer;
  const comment = verdict.comment && maskSecrets(verdict.comment);
  const event = { type: "feedback", id: `rating:${randomUUID()}`, task_id, session_id, ...verdict, comment };
  const [rejection] = (await postEvents(server, [JSON.stringify(event)])).rejected;
  if (rejection) throw new Error(`The server rejected it: ${rejection.message}`);
  return { task_id, session_id, agent, with_prompt: false, with_answer: false, delivered: true };
}
