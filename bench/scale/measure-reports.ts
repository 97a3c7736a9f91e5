import assert from "node:assert/strict";
import { openForReading } from "@/db/connection";
import { createStore } from "@/db/store";
import { middleRun } from "../middle";
import type { Figures } from "./figures";
import { RAW_ANSWERS, runRaw } from "./raw-answers";
import { secondsOf } from "./sender";
import { company, peakMegabytes, type Site } from "./site";

const QUICK = { unit: "ms", atMost: 300 };

const LISTS = "summary trend latency skills errors context sources feedback triage prune review pairs".split(
  " ",
);

const FILTERS: Record<string, Record<string, string>> = {
  "": {},
  " by agent": { agent: "claude-code" },
  " by project": { project: company.projects[0] as string },
};

/** The commonest skill, the next, and the rarest that was loaded. */
function skillsOf({ filling }: Site) {
  const names = Object.entries(filling.tally.loadsBySkill)
    .sort(([, a], [, b]) => b - a)
    .map(([name]) => name);
  return { common: names[0] as string, second: names[1] as string, rare: names.at(-1) as string };
}

/** The first report of a new server, which has nothing in memory and has compiled nothing. The system's file cache is warm. */
const firstOfServer = (site: Site, path: string) =>
  site.serving(async (server) => {
    // Waits for the report worker, and reads no figure.
    await server.get("/api/v1/keys");
    const asking = server.get(`/api/v1/${path}${path.includes("?") ? "&" : "?"}${site.upToToday}`);
    const ms = 1_000 * (await secondsOf(() => asking));
    return { ms, answer: await asking, megabytes: peakMegabytes(server) };
  }, "--no-pages");

const cold = (site: Site, path: string) =>
  middleRun(
    () => firstOfServer(site, path),
    ({ ms }) => ms,
  );

export async function measureReports(site: Site): Promise<Figures> {
  const { common } = skillsOf(site);
  const changed = company.skills
    .filter(({ versions }) => new Set(versions.slice(2, -2)).size > 1)
    .sort((a, b) => b.appeal - a.appeal)[0];
  const reports = {
    ...Object.fromEntries(LISTS.map((name) => [name, `${name}?`])),
    skills: "skills?limit=1000",
    suspects: "triage?kind=suspect",
    "one skill": `skills/${common}?`,
    compare: `compare?skill=${changed?.name}&baseline=${changed?.versions[2]}&candidate=${changed?.versions.at(-3)}`,
  };

  const figures: Figures = [];
  const store = createStore(openForReading(site.dataDir));
  for (const [name, path] of Object.entries(reports)) {
    for (const [label, filter] of Object.entries(FILTERS)) {
      const { ms, answer, megabytes } = await cold(site, `${path}&${new URLSearchParams(filter)}`);
      figures.push({
        name: name + label,
        value: ms,
        ...QUICK,
        growth: { atMost: 3 },
        note: `${Math.round(megabytes)} MB`,
      });
      const raw = RAW_ANSWERS[name];
      if (!raw) continue;
      await site.readFileIntoCache();
      const rawMs =
        1_000 *
        (await secondsOf(async () =>
          assert.deepEqual(
            raw.ofReport(answer),
            raw.ofRows(await store.read((tables) => runRaw(tables, raw, filter))),
            name,
          ),
        ));
      figures.push({ name: "  quicker than from rows", value: rawMs / ms, unit: "×", atLeast: 30 });
    }
  }
  store.close();
  return figures;
}

export async function measureDrillDowns(site: Site): Promise<Figures> {
  const { common, second, rare } = skillsOf(site);
  const user = `user=${company.people[0]?.name}`;
  const versions = company.skills.find(({ name }) => name === common)?.versions ?? [];
  const paths = {
    "one person's summary": `summary?${user}`,
    "one person's skills": `skills?${user}`,
    "one person's tasks": `tasks?${user}`,
    "all tasks": "tasks",
    "tasks that loaded a common skill": `tasks?skill=${common}`,
    "tasks that loaded a rare skill": `tasks?skill=${rare}`,
    "tasks that were offered a skill": `tasks?skill=${rare}&relation=offered`,
    "tasks in which a common skill failed": `tasks?skill=${common}&relation=failed`,
    "tasks in which a common skill was typed": `tasks?skill=${common}&trigger=user`,
    "tasks with a pair": `tasks?skill=${common}&with=${second}`,
    "tasks with a rare pair": `tasks?skill=${rare}&with=${second}`,
    "tasks that went badly": "tasks?went_badly=true",
    "tasks with feedback": "tasks?has=feedback",
    "tasks of a bar of the latency histogram": "tasks?latency_from=500&latency_to=1000",
    "tasks of a source": "tasks?source=transcript&agent=codex",
    "tasks of a source that gave a load's size": "tasks?source=transcript&agent=gemini&has=size",
    "a search of the tasks' texts": "tasks?q=refused",
    "a comparison of the commonest skill": `compare?skill=${common}&baseline=${versions[0]}&candidate=${versions.at(-1)}`,
  };
  const figures: Figures = [];
  for (const [name, path] of Object.entries(paths)) {
    const { ms, megabytes } = await cold(site, path);
    figures.push({ name, value: ms, ...QUICK, note: `${Math.round(megabytes)} MB` });
  }
  return figures;
}
