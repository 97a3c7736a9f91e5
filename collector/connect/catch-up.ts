import { setTimeout as sleep } from "node:timers/promises";
import type { Agent } from "../agents/agent";
import { lettersOf, workerLock } from "../hook/inbox";
import { isHeld } from "../hook/lock";
import type { Profile } from "../hook/profile";
import { sendLock, sendSpool } from "../hook/send-spool";
import { work } from "../hook/worker";

const PATIENCE_MS = 10_000;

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

/** Sends the spool, and waits for any other process that is sending it. */
export async function sendNow(profile: Profile): Promise<void> {
  await sendSpool(profile);
  await waitWhile(() => isHeld(sendLock(profile)));
}
