import assert from "node:assert/strict";
import {
  createReadStream,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { finished } from "node:stream/promises";
import { DAY_MS, type Day, formatDay } from "@/core/days";
import { databaseFile } from "@/db/files/data-folder";
import { runCli } from "@/e2e/support/cli";
import { type Server, startServer } from "@/e2e/support/server";
import { drawCompany, SIZE } from "./company";
import { writeLibrary } from "./library";
import { retireSome } from "./retire-some";
import { inBatches, sendAll } from "./sender";
import { noTally, playHistory, playLive, type Tally } from "./traffic";

export const company = drawCompany("company");

const FILL = { batch: 2_500, clients: 4 };
const CACHED_FOR_MS = 30_000;

interface Filling {
  lastDay: Day;
  tally: Tally;
  seconds: number;
  bytes: number;
}

export type Site = Awaited<ReturnType<typeof openSite>>;

/** A data folder with 90 days of the company's traffic in it. It is filled through the server, unless an earlier run did that. */
export async function openSite(parent: string, events: number) {
  const folder = join(parent, String(events));
  const [dataDir, record] = [join(folder, "data"), join(folder, "filling.json")];
  const start = (...flags: string[]) =>
    startServer(["serve", "--data", dataDir, "--report-limit", "600", ...flags]);

  let readAt = Number.NEGATIVE_INFINITY;
  /** A virtual machine may drop a file from its cache within minutes, and the disk is not what is measured. */
  async function readFileIntoCache(): Promise<void> {
    if (performance.now() - readAt < CACHED_FOR_MS || !existsSync(databaseFile(dataDir))) return;
    await finished(createReadStream(databaseFile(dataDir), { highWaterMark: 2 ** 22 }).resume());
    readAt = performance.now();
  }

  async function serving<Result>(
    work: (server: Server) => Promise<Result>,
    ...flags: string[]
  ): Promise<Result> {
    await readFileIntoCache();
    const server = await start(...flags);
    return work(server).finally(server.stop);
  }

  async function fill(): Promise<Filling> {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    const [lastDay, tally] = [Math.floor(Date.now() / DAY_MS) - 2, noTally()];
    const seconds = await serving(async ({ url }) => {
      const scan = await runCli(["scan", writeLibrary(company, join(folder, "library")), "--url", url]);
      assert.equal(scan.code, 0, scan.stderr);
      const batches = (function* () {
        for (const day of playHistory(company, lastDay, events, tally)) yield* inBatches(day, FILL.batch);
      })();
      return sendAll(url, batches, FILL.clients);
    }, "--no-pages");
    return { lastDay, tally, seconds, bytes: statSync(databaseFile(dataDir)).size };
  }

  const filling: Filling = existsSync(record) ? JSON.parse(readFileSync(record, "utf8")) : await fill();
  writeFileSync(record, JSON.stringify(filling));
  const { lastDay, tally } = filling;
  await retireSome(dataDir, company, lastDay);
  const history = `from=${formatDay(lastDay - SIZE.days + 1)}&to=${formatDay(lastDay)}`;
  const upToToday = `from=${formatDay(lastDay - SIZE.days + 1)}`;
  const since = `from=${formatDay(lastDay + 1)}`;

  return {
    ...{ folder, dataDir, events, filling, upToToday, start, serving, readFileIntoCache },

    /** New events, of the day after the 90. */
    more(count: number) {
      const drawn = noTally();
      return { tasks: playLive(company, "more", lastDay + 1, count, drawn), tally: drawn };
    },

    /** The server must hold just what was sent. */
    async checkHistory(server: Server): Promise<void> {
      assert.deepEqual(totalsIn(await server.get(`/api/v1/summary?${history}`)), totalsIn(tally));
      const { items } = await server.get(`/api/v1/skills?${history}&limit=1000`);
      const loaded = items.filter(({ loads }: { loads: number }) => loads > 0);
      assert.deepEqual(
        Object.fromEntries(loaded.map(({ name, loads }: { name: string; loads: number }) => [name, loads])),
        tally.loadsBySkill,
      );
    },

    /** Does the work, after which the server must show just so much more. */
    async adding<Result>(server: Server, added: Totals, work: () => Promise<Result>): Promise<Result> {
      const read = async () => totalsIn(await server.get(`/api/v1/summary?${since}`));
      const before = await read();
      const result = await work();
      assert.deepEqual(await read(), totalsIn(added, before));
      return result;
    },
  };
}

const TOTALS = ["sessions", "tasks", "loads", "failures", "feedback"] as const;
export type Totals = Record<(typeof TOTALS)[number], number>;

const totalsIn = (counts: Totals, plus?: Totals) =>
  Object.fromEntries(TOTALS.map((name) => [name, counts[name] + (plus?.[name] ?? 0)])) as Totals;

/** The most memory that the process has had, its workers included. Linux only. */
export const peakMegabytes = ({ pid }: Server): number =>
  Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
