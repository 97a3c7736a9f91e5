import { setTimeout as sleep } from "node:timers/promises";
import type { Agent } from "../agents/agent";
import { lettersOf, post, workerLock } from "../hook/inbox";
import { isHeld } from "../hook/lock";
import type { Profile } from "../hook/profile";
import { sendLock, sendSpool } from "../hook/send-spool";
import { allRecords } from "../hook/session-record";
import { work } from "../hook/worker";

const PATIENCE_MS = 10_000;
const MOST_OPEN_SESSIONS = 20;

async function waitWhile(isBusy: () => boolean): Promise<void> {
  for (const end = Date.now() + PATIENCE_MS; isBusy() && Date.now() < end; ) await sleep(50);
}

/** Acts on what hooks have signalled, or waits for the worker that is doing so. */
export async function catchUp(profile: Profile, agents: readonly Agent[]): Promise<void> {
  for (const agent of agents) {
    const station = { profile, agent: agent.name };
    await waitWhile(() => isHeld(workerLock(station)));
    if (lettersOf(station).length > 0) await work(station, await agent.loadCollector(), []);
  }
}

/** Has the open sessions read again: a task that is cancelled, or fails at the model's API, may end with no hook. */
export function signalOpenSessions(profile: Profile, agents: readonly Agent[]): void {
  for (const agent of agents) {
    const station = { profile, agent: agent.name };
    const open = allRecords(station)
      .filter(({ ended }) => !ended)
      .sort((a, b) => b.signalledAt - a.signalledAt);
    for (const { session, automated } of open.slice(0, MOST_OPEN_SESSIONS))
      post(station, { session, automated });
  }
}

/** Sends the spool, and waits for any other process that is sending it. */
export async function sendNow(profile: Profile): Promise<void> {
  await sendSpool(profile);
  await waitWhile(() => isHeld(sendLock(profile)));
}
