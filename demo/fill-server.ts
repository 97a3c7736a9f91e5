import { errorReply } from "@/core/api/common";
import { type FeedbackItem, feedbackQueue } from "@/core/api/feedback";
import { ingestReply } from "@/core/api/ingest";
import type { SimulatedEvent } from "./drafts";
import { type ScanFolders, scanLibrary } from "./scan-library";
import { DAY_MS, LIBRARY, SIMULATED_DAYS, type Simulation, simulateTeam } from "./simulate-team";

const EVENTS_PER_REQUEST = 4_000;
const CASES_PER_RATING = 6;

/** Mistakes of the kind that a team makes while it wires up an agent of its own. */
const MISTAKES: [daysAgo: number, event: object][] = [
  [9, { type: "skill.load", skill: "refund-policy" }],
  [4, { type: "feedback", rating: 5 }],
  [3, { type: "feedback", rating: 1 }],
  [1, { type: "feedback", rating: 4 }],
];

export interface Stagehands {
  scanFolders: ScanFolders;
  /** A server dates scans and rejections by its own clock. Undefined gives it back the real one. */
  setClock(time: number | undefined): void;
}

/** Sends a simulated team and its skills to a server as any sender would, and promotes some of its feedback. */
export async function fillServer(url: string, simulation: Simulation, hands: Stagehands): Promise<void> {
  await sendCatalog(url, simulation, hands);
  await sendMistakes(url, simulation, hands);
  hands.setClock(undefined);
  let batch: SimulatedEvent[] = [];
  for (const session of simulateTeam(simulation)) {
    batch.push(...session);
    if (batch.length < EVENTS_PER_REQUEST) continue;
    await sendEvents(url, batch);
    batch = [];
  }
  if (batch.length > 0) await sendEvents(url, batch);
  await promoteFeedback(url);
}

async function sendCatalog(url: string, { now }: Simulation, { scanFolders, setClock }: Stagehands) {
  const midnight = (daysAgo: number) => (Math.floor(now / DAY_MS) - daysAgo) * DAY_MS;
  const met = LIBRARY.filter((skill) => skill.description).map(({ name, description }) => ({
    name,
    description,
  }));
  setClock(midnight(SIMULATED_DAYS - 1));
  await call(url, "/api/v1/catalog/sightings", { skills: met });
  for (const { daysAgo, scan } of scanLibrary(scanFolders)) {
    setClock(midnight(daysAgo));
    await call(url, "/api/v1/catalog/scans", scan);
  }
}

async function sendMistakes(url: string, { now }: Simulation, { setClock }: Stagehands) {
  for (const [daysAgo, event] of MISTAKES) {
    setClock(now - daysAgo * DAY_MS);
    const body = JSON.stringify({ ...event, agent: "support-assistant" });
    const response = await fetch(new URL("/api/v1/events", url), { method: "POST", body });
    const answer = await response.text();
    if (response.status !== 400) throw new Error(`The server did not reject a simulated mistake: ${answer}`);
  }
}

async function sendEvents(url: string, events: SimulatedEvent[]): Promise<void> {
  const [rejection] = ingestReply.parse(await call(url, "/api/v1/events", events)).rejected;
  if (rejection) throw new Error(`The server rejected a simulated event: ${rejection.message}`);
}

async function promoteFeedback(url: string): Promise<void> {
  const { items } = feedbackQueue.parse(await call(url, "/api/v1/feedback?limit=1000"));
  // The oldest, so that the newest still wait in the queue.
  const oldestFirst = items.toReversed();
  const misses = onePerSkill(oldestFirst, (item) => item.expected_skills[0]);
  const successes = onePerSkill(oldestFirst, ({ rating, loads: [load] }) =>
    rating === "good" && load?.trigger === "model" ? load.skill : undefined,
  );
  for (const { id } of [...misses, ...successes]) {
    await call(url, `/api/v1/feedback/${encodeURIComponent(id)}/promote`, {});
  }
}

function onePerSkill(
  items: FeedbackItem[],
  skillOf: (item: FeedbackItem) => string | undefined,
): FeedbackItem[] {
  const bySkill = new Map<string, FeedbackItem>();
  for (const item of items) {
    const skill = skillOf(item);
    if (skill && !bySkill.has(skill)) bySkill.set(skill, item);
  }
  return [...bySkill.values()].slice(0, CASES_PER_RATING);
}

async function call(url: string, path: string, body?: unknown): Promise<unknown> {
  const post = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(new URL(path, url), body === undefined ? undefined : post);
  const answer: unknown = await response.json().catch(() => undefined);
  if (response.ok) return answer;
  const reason = errorReply.safeParse(answer).data?.error.message ?? response.statusText;
  throw new Error(`The demo could not be filled: ${path} answered ${response.status}. ${reason}`);
}
