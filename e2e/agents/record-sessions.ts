// Records the fixtures of the Codex, Gemini CLI and OpenCode adapters:
//   npx tsx e2e/agents/record-sessions.ts [AGENT[/SCENARIO]…]
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { defaultPlaces, findFiles } from "@/collector/find-files";
import { isDatabase, readDatabase } from "@/collector/read-database";
import { codex } from "./codex";
import { gemini } from "./gemini";
import { opencode } from "./opencode";
import { type Driver, openStage, type Stage, type Turn } from "./stage";

const FORMATS = fileURLToPath(new URL("../../ingest/formats", import.meta.url));

/** Longer texts are the vendor's prompts, but for a listing. */
const LONGEST_TEXT = 700;
const UNREAD_FIELDS =
  /^(?:internal_chat_message_metadata_passthrough|base_instructions|rate_limits|tools|description|thread_settings|(?:turn|thread)_token_usage)$/;

type Scenario = (stage: Stage, driver: Driver) => Promise<Turn[]>;

const endings: Scenario = async (stage, driver) => {
  const load = [driver.load(await stage.addSkill("sql-style"))];
  return [
    { prompt: "Stop me.", steps: [load, { interrupt: true }] },
    { prompt: "Fail now.", steps: [load, { status: 400 }], session: "resume" },
    { prompt: "Finish well.", session: "resume" },
  ];
};

const fork: Scenario = async (stage, driver) => [
  { prompt: "Check the query.", steps: [[driver.load(await stage.addSkill("sql-style"))]] },
  { prompt: "Announce it.", steps: [[driver.load(await stage.addSkill("release-notes"))]], session: "fork" },
];

/** The first answer fills the window, so the agent compacts before it goes on. */
const compaction =
  (inputTokens: number): Scenario =>
  async (stage, driver) => {
    const [first, second] = [await stage.addSkill("sql-style"), await stage.addSkill("release-notes")];
    const filler = [driver.shell("seq 1 3000")];
    return [
      { prompt: "Check the query.", steps: [[driver.load(first)], filler, { say: "Checked.", inputTokens }] },
      { prompt: "Announce it.", steps: [[driver.load(second)]], session: "resume" },
    ];
  };

/** Gemini CLI forgets a resumed session's size, so it compresses only after the next answer. */
const compression: Scenario = async (stage, driver) => {
  const settings = readFileSync(join(stage.home, ".gemini/settings.json"), "utf8");
  await stage.write(
    ".gemini/settings.json",
    settings.replace('"model": {', '$& "compressionThreshold": 0.014,'),
  );
  return compaction(20_000)(stage, driver);
};

const subagent =
  (name: string, input: object): Scenario =>
  async (stage, driver) => {
    const load = [driver.load(await stage.addSkill("sql-style"))];
    const finish =
      driver === gemini
        ? [{ name: "complete_task", input: { result: { response: "Fine." } } }]
        : { say: "Fine." };
    const wait = [{ name: "collaboration.wait_agent", input: { timeout_ms: 30_000 } }];
    const [start, own] = [[{ name, input }], [load, finish]];
    const steps = driver === codex ? { steps: [start, wait], subagent: own } : { steps: [start, ...own] };
    return [{ prompt: "Say hello." }, { prompt: "Have the query checked.", session: "resume", ...steps }];
  };

const overBudget: Scenario = async (stage) => {
  const config = readFileSync(join(stage.home, ".codex/config.toml"), "utf8");
  await stage.write(
    ".codex/config.toml",
    config.replace("[features]", "[features]\nomit_skill_descriptions = false"),
  );
  for (let index = 0; index < 30; index++) {
    const description = index === 0 ? "A short one." : `Use it for job ${index}, `.repeat(45);
    await stage.addSkill(`job-${index}`, {
      "SKILL.md": `---\nname: job-${index}\ndescription: ${description}\n---\n`,
    });
  }
  return [{ prompt: "Say hello." }];
};

const prompt = "Check the query.";
const SCENARIOS: [Driver, Record<string, Scenario>][] = [
  [
    codex,
    {
      endings,
      fork,
      compaction: compaction(250_000),
      subagent: subagent("collaboration.spawn_agent", { task_name: "check", message: prompt }),
      "over-budget": overBudget,
    },
  ],
  [
    gemini,
    {
      endings,
      compaction: compression,
      subagent: subagent("invoke_agent", { agent_name: "generalist", prompt }),
    },
  ],
  [
    opencode,
    {
      endings,
      fork,
      compaction: compaction(199_000),
      subagent: subagent("task", { description: "Check", subagent_type: "general", prompt }),
    },
  ],
];

function trim(key: string, value: unknown): unknown {
  if (UNREAD_FIELDS.test(key)) return undefined;
  if (typeof value !== "string" || value.length <= LONGEST_TEXT) return value;
  if (value.startsWith("<skills_instructions>")) {
    const lines = value
      .split("\n")
      .filter((line) => /^(?:#|<|- `r\d|- .*\(file: (?!r\d+\/(?:imagegen|openai|skill-)))/.test(line));
    return lines.join("\n");
  }
  if (/^<(?:activated_skill|skill_content)/.test(value)) return value;
  return `${/^<\w+>/.exec(value)?.[0] ?? ""}[${value.length} characters removed]`;
}

async function recordsIn(file: string): Promise<unknown[]> {
  if (!(await isDatabase(file)))
    return readFileSync(file, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  const records: unknown[] = [];
  for await (const batch of readDatabase(file, () => {}))
    records.push(...batch.flatMap((it) => ("record" in it ? [it.record] : [])));
  return records;
}

async function keep({ home }: Stage, target: string): Promise<void> {
  rmSync(target, { recursive: true, force: true });
  for (const { path } of await findFiles(defaultPlaces(home, {}).found, () => {})) {
    const records = (await recordsIn(path)).filter(
      (record) => (record as { type?: string }).type !== "world_state",
    );
    const lines = records.map((record) => `${JSON.stringify(record, trim).replaceAll(home, "/home/dev")}\n`);
    const file = join(target, (/chats\/.*|[^/]*$/.exec(path)?.[0] ?? "").replace(/\.db$/, ".jsonl"));
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, lines.join(""));
  }
}

const chosen = process.argv.slice(2);
for (const [driver, scenarios] of SCENARIOS) {
  for (const [name, scenario] of Object.entries(scenarios)) {
    if (chosen.length > 0 && !chosen.includes(driver.name) && !chosen.includes(`${driver.name}/${name}`))
      continue;
    const stage = await openStage(driver);
    try {
      for (const turn of await scenario(stage, driver)) {
        const { code, unplayed, stderr } = await stage.run(turn);
        if (code || unplayed)
          console.log(`  "${turn.prompt}": exit ${code}, ${unplayed} steps left. ${stderr.slice(-200)}`);
      }
      await keep(stage, join(FORMATS, driver.name, "fixtures", "recorded", name));
      console.log(`Recorded ${driver.name}/${name}`);
    } finally {
      await stage.close();
    }
  }
}
