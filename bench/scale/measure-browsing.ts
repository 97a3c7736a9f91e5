import { setTimeout as sleep } from "node:timers/promises";
import { Random } from "@/demo/random";
import type { Server } from "@/e2e/support/server";
import { middleRun } from "../middle";
import type { Figures } from "./figures";
import { createSender, secondsOf } from "./sender";
import { peakMegabytes, type Site } from "./site";

/** Some twenty times the company's busiest hour. */
const TASKS_PER_SECOND = 50;
const SECONDS = 30;
const EVENTS_PER_TASK = 3.1;
const PEOPLE = 5;
const READING_MS = 3_000;

/** What each page asks for, over its default 28 days. */
const PAGES = [
  ["summary", "trend", "sources", "errors", "pairs", "review", "feedback", "skills", "latency"],
  ["skills?limit=1000"],
  ["tasks"],
  ["errors"],
  ["review"],
  ["pairs", "contradictions"],
  ["context", "context-days", "context-hidden", "context-models"],
  ["triage", "triage/health"],
];

/** Each task's events are sent when they are due, whether or not earlier ones have been answered. */
async function p99OfIngest(
  site: Site,
  server: Server,
  meanwhile?: (isOver: () => boolean) => Promise<unknown>,
) {
  await site.readFileIntoCache();
  const { tasks, tally } = site.more(SECONDS * TASKS_PER_SECOND * EVENTS_PER_TASK);
  const { send, close } = createSender(server.url);
  const seconds = await site.adding(server, tally, async () => {
    let isOver = false;
    const sending = Promise.all(
      tasks.map(async (events, index) => {
        await sleep((1_000 * index) / TASKS_PER_SECOND);
        return secondsOf(() => send({ body: `[${events.join(",")}]` }));
      }),
    ).finally(() => (isOver = true));
    return (await Promise.all([sending, meanwhile?.(() => isOver)]))[0];
  });
  close();
  return 1_000 * (seconds.sort((a, b) => a - b)[Math.ceil(0.99 * seconds.length) - 1] as number);
}

async function browse(server: Server, person: number, isOver: () => boolean): Promise<void> {
  const random = new Random(`person/${person}`);
  for (let page = person; !isOver(); page++) {
    await Promise.all((PAGES[page % PAGES.length] ?? []).map((path) => server.get(`/api/v1/${path}`)));
    await sleep(random.around(READING_MS));
  }
}

export const measureBrowsing = (site: Site): Promise<Figures> =>
  site.serving(async (server) => {
    await (await fetch(server.url)).text();
    // So that the first is not slowed by code that is still cold.
    await p99OfIngest(site, server);
    const allBrowse = (isOver: () => boolean) =>
      Promise.all(Array.from({ length: PEOPLE }, (_, person) => browse(server, person, isOver)));
    const { alone, beside } = await middleRun(
      async () => ({
        alone: await p99OfIngest(site, server),
        beside: await p99OfIngest(site, server, allBrowse),
      }),
      (p99) => p99.beside / p99.alone,
    );
    return [
      {
        name: "ingest p99 while five browse, against none",
        value: beside / alone,
        unit: "×",
        atMost: 2,
        note: `${beside.toFixed(1)} ms against ${alone.toFixed(1)} ms`,
      },
      { name: "  server memory", value: peakMegabytes(server), unit: "MB", atMost: 400 },
    ];
  });
