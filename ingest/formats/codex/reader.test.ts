import { describe, expect, test } from "vitest";
import { versionHash } from "@/core/version-hash";
import { ofType, readAll, readRecorded, settled } from "../thread/testing/sessions";
import { codex } from ".";

const START = Date.UTC(2026, 8, 1);
const ROOT = "/home/dev/shop/.agents/skills";
const file = (name: string) => `---\nname: ${name}\ndescription: About ${name}.\n---\n\nDo ${name}.\n`;
const version = (name: string) => versionHash(`Do ${name}.`);

/** A version 7 UUID of that second. */
function idAt(second: number) {
  const hex = (START + second * 1000).toString(16).padStart(12, "0");
  return `${hex.slice(0, 8)}-${hex.slice(8)}-7000-8000-000000000000`;
}

const event = (type: string, more = {}) => ({ type: "event_msg", payload: { type, ...more } });
const item = (type: string, more = {}) => ({ type: "response_item", payload: { type, ...more } });
const header = (second: number, more = {}) => ({
  type: "session_meta",
  payload: { id: idAt(second), cwd: "/home/dev/shop", ...more },
});
const message = (role: string, text: string) => item("message", { role, content: [{ text }] });
const LISTING = `## Skills\n### Available skills\n- sql: Queries. (file: ${ROOT}/sql/SKILL.md)\n- voice: Tone (a: b). (file: ${ROOT}/tone/SKILL.md)\n### How to use skills\n- Discovery: (file: x)`;
const listing = message("developer", `<skills_instructions>\n${LISTING}\n</skills_instructions>`);

const usage = (total: number) =>
  event("token_count", {
    info: {
      total_token_usage: { total_tokens: total },
      last_token_usage: { input_tokens: 100, output_tokens: 5 },
    },
  });

/** As versions without command rows write it. */
const run = (call_id: string, cmd: string, output: string, code = 0) => [
  item("function_call", { name: "exec_command", call_id, arguments: JSON.stringify({ cmd }) }),
  item("function_call_output", { call_id, output: `Process exited with code ${code}\nOutput:\n${output}` }),
];

const turn = (second: number, ...rows: object[]) => [
  event("task_started", { turn_id: idAt(second) }),
  event("user_message", { message: "Do it." }),
  ...rows,
  event("task_complete", { last_agent_message: "Done." }),
];

const followLinks = (folder: string) => (folder === `${ROOT}/tone` ? "/srv/library/house-tone" : folder);

function read(...rows: object[]) {
  const stamped = rows.map((row, index) => ({
    timestamp: new Date(START + 60_000 + index).toISOString(),
    ...row,
  }));
  return settled(readAll(codex, stamped, { followLinks }).events);
}

const happenings = (events) =>
  events
    .filter(({ type }) => type.startsWith("skill."))
    .map(({ type, skill, kind, path, version }) =>
      [type.slice(6), skill, kind, path, version].filter(Boolean).join(" "),
    );

describe("a shell command", () => {
  const [sql, tone] = [`${ROOT}/sql/SKILL.md`, `${ROOT}/tone/SKILL.md`];
  const gone = (path: string) => `cat: ${path}: No such file or directory\n`;
  test.each([
    [`cat ${tone}`, file("voice"), 0, [`loaded voice ${version("voice")}`]],
    [
      `cat ${sql} ${tone}`,
      file("sql") + file("voice"),
      0,
      [`loaded sql ${version("sql")}`, `loaded voice ${version("voice")}`],
    ],
    ["cd .agents/skills/sql && sed -n '1,200p' SKILL.md", file("sql"), 0, [`loaded sql ${version("sql")}`]],
    [`sed -n '1,6p' ${sql}`, file("sql"), 0, ["loaded sql"]],
    [`nl -ba ${sql}`, "1\t---\n2\tname: sql\n", 0, ["loaded sql"]],
    [`cat ${sql}`, `${file("sql")}…90 tokens truncated…end`, 0, ["loaded sql"]],
    [`cat ${sql} && npm test`, `${file("sql")}npm error`, 1, ["loaded sql"]],
    [
      `cat ${sql} ${ROOT}/no/SKILL.md`,
      file("sql") + gone(`${ROOT}/no/SKILL.md`),
      1,
      ["loaded sql", "failed no unknown"],
    ],
    [
      "cat ~/.codex/skills/sql/SKILL.md",
      gone("/home/dev/.codex/skills/sql/SKILL.md"),
      1,
      ["failed sql load"],
    ],
    [`cat ${ROOT}/off/SKILL.md`, file("turned-off"), 0, [`loaded turned-off ${version("turned-off")}`]],
    [`false && cat ${sql}`, "", 1, []],
    [`cat ${ROOT}/no/SKILL.md 2>/dev/null || echo none`, "none", 0, []],
    [`sed -i 's/a/b/' ${sql}`, "", 0, []],
    [`cat ${sql} | wc -l`, "6", 0, []],
    [`cat > ${sql} <<E\nname: sql\nE`, "", 0, []],
    ["cat docs/skills/sql/SKILL.md", file("sql"), 0, []],
    [`python3 ${ROOT}/tone/x.py`, "Error: no errors found", 0, ["used voice x.py"]],
    [`python3 ${ROOT}/tone/x.py`, "KeyError", 2, ["used voice x.py", "failed voice script x.py"]],
    [`python3 ${ROOT}/tone/x.py; grep a b`, "", 1, ["used voice x.py"]],
    ["cat /srv/library/house-tone/SKILL.md", file("voice"), 0, [`loaded voice ${version("voice")}`]],
    ["python3 /srv/library/house-tone/x.py", "KeyError", 2, ["used voice x.py", "failed voice script x.py"]],
    ["cat /srv/library/unlinked/SKILL.md", file("unlinked"), 0, []],
  ])("%s", (command, output, code, wanted) => {
    const events = read(header(0), listing, ...turn(1, ...run("a", command, output, code)));
    expect(happenings(events).sort()).toEqual(wanted.toSorted());
  });

  test.each(["/srv/library/house-tone", "/srv/library/house-tone/src"])(
    "work in %s, behind a skill's link, is no use of the skill",
    (cwd) => {
      const work = run("a", "cat /srv/library/house-tone/src/main.ts", "let a;");
      expect(happenings(read(header(0, { cwd }), listing, ...turn(1, ...work)))).toEqual([]);
    },
  );

  test("reads of one SKILL.md by sed, nl and cat are one load in a turn, and another in the next", () => {
    const reads = [
      ...run("a", `sed -n '1,3p' ${sql}`, "---\nname: sql\ndescription: About sql.\n"),
      ...run("b", `nl -ba ${sql} | sed -n '4,9p'`, "4\t---\n"),
      ...run("c", `cat ${sql}`, file("sql")),
    ];
    const events = read(header(0), listing, ...turn(1, ...reads), ...turn(2, ...reads));
    expect(happenings(events)).toEqual(Array(2).fill(`loaded sql ${version("sql")}`));
    expect(ofType(events, "skill.loaded")[0]).toMatchObject({ tokens: 13, after_calls: 1, trigger: "model" });
  });

  test("a script that outlives its call fails when a later call sees its end", () => {
    const [call] = run("a", `${ROOT}/sql/slow.sh`, "");
    const rows = [
      call,
      item("function_call_output", { call_id: "a", output: "Process running with session ID 7\nOutput:\n" }),
      item("function_call", { name: "write_stdin", call_id: "b", arguments: '{"session_id":7}' }),
      run("b", "", "", 4)[1],
    ];
    expect(ofType(read(header(0), ...turn(1, ...rows)), "skill.failed")).toMatchObject([
      { skill: "sql", exit_code: 4 },
    ]);
  });

  test("a read that the user declines is a refusal, and one that the user types is nothing", () => {
    const command = (more: object) =>
      event("item_completed", {
        item: { type: "CommandExecution", id: "a", command: ["cat", sql], ...more },
      });
    const typed = command({ source: "user_shell", aggregated_output: file("sql"), exit_code: 0 });
    expect(happenings(read(header(0), ...turn(1, typed, command({ status: "declined" }))))).toEqual([
      "failed sql refused",
    ]);
  });
});

test("older versions list skills in AGENTS.md, mark no turns and repeat their running total", () => {
  const rows = [event("user_message"), usage(105), usage(105), event("agent_message"), usage(210)];
  const events = read(
    header(0),
    message("user", `# AGENTS.md instructions for /shop\n${LISTING}`),
    ...rows,
    ...rows.slice(0, 1),
  );
  expect(ofType(events, "task.started")).toHaveLength(2);
  expect(ofType(events, "skills.listed")).toMatchObject([
    {
      skills: [
        { name: "sql", shown: "full" },
        { name: "voice", shown: "full" },
      ],
    },
  ]);
  expect(ofType(events, "task.ended")).toMatchObject([
    { outcome: "success", model_calls: 2, input_tokens: 200 },
  ]);
});

test("a listing that the user pastes is none, nor is a typed compaction a task", () => {
  const compaction = [
    event("task_started", { turn_id: idAt(2) }),
    usage(900),
    { type: "compacted", payload: {} },
    event("task_complete"),
  ];
  const events = read(header(0), ...turn(1, message("user", LISTING), usage(105)), ...compaction);
  expect(events.map(({ type }) => type)).toEqual(["task.started", "task.ended", "context.compacted"]);
  expect(events[1].model_calls).toBe(1);
});

test("a fork's copy has new timestamps, counts nothing, and stays in context until it is rolled back", () => {
  const history = [
    header(0),
    listing,
    ...turn(1, ...run("a", `cat ${ROOT}/sql/SKILL.md`, file("sql")), usage(105)),
  ];
  const own = turn(61, ...run("b", `cat ${ROOT}/tone/SKILL.md`, file("voice")), usage(210));
  const events = read(
    header(60, { forked_from_id: idAt(0) }),
    ...history,
    ...own,
    event("thread_rolled_back", { num_turns: 1 }),
  );
  expect(new Set(events.map((it) => `${it.session_id} ${it.task_id}`))).toEqual(
    new Set([`${idAt(60)} ${idAt(61)}`]),
  );
  expect(happenings(events)).toEqual([`loaded voice ${version("voice")}`]);
  expect(ofType(events, "context.compacted")).toMatchObject(Array(2).fill({ kept: [{ name: "sql" }] }));
  expect(ofType(events, "skills.listed")).toHaveLength(1);
});

test("Codex's approval reviewer is no session", () => {
  expect(
    read(header(0, { source: { subagent: { other: "guardian" } }, parent_thread_id: "p" }), ...turn(1)),
  ).toEqual([]);
});

describe("recorded from Codex 0.177.3", () => {
  test("an interruption, an API error and an answer", () => {
    const ends = ofType(readRecorded("codex", "endings"), "task.ended");
    expect(ends.map(({ outcome }) => outcome)).toEqual(["interrupted", "failure", "success"]);
  });

  test("a fork that only points to its history is offered the listing, and holds the body", () => {
    const events = readRecorded("codex", "fork");
    const [, { session_id }] = ofType(events, "task.started");
    expect(ofType(events, "skill.loaded").map(({ skill }) => skill)).toEqual(["sql-style", "release-notes"]);
    expect(ofType(events, "skills.listed")[1]).toMatchObject({ session_id });
    expect(ofType(events, "context.compacted")).toMatchObject([
      { session_id, kept: [{ name: "sql-style" }] },
    ]);
  });

  test("a compaction before a prompt drops the body, and is no call of that task", () => {
    const events = readRecorded("codex", "compaction");
    expect(ofType(events, "context.compacted")).toMatchObject([{ kept: [] }]);
    expect(ofType(events, "task.ended").map(({ model_calls }) => model_calls)).toEqual([3, 2]);
  });

  test("a subagent works in its parent's task, and its copy of the history is no task", () => {
    const events = readRecorded("codex", "subagent");
    const starts = ofType(events, "task.started");
    expect(starts).toHaveLength(2);
    const place = { session_id: starts[1].session_id, task_id: starts[1].task_id };
    expect(events.filter(({ thread_id }) => thread_id)).toMatchObject([
      { type: "skills.listed", ...place },
      { type: "skill.loaded", skill: "sql-style", ...place },
      { type: "task.ended", model_calls: 2, ...place },
    ]);
  });

  test("descriptions that were cut to fit are shortened, though Codex marks none", () => {
    const [{ skills }] = ofType(readRecorded("codex", "over-budget"), "skills.listed");
    expect(skills.map(({ shown }) => shown)).toEqual(["full", ...Array(29).fill("shortened")]);
  });
});
