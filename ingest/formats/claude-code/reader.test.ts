import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { eventSchema } from "@/core/events";
import { descriptionHash, versionHash } from "@/core/version-hash";
import {
  assistant,
  filesIn,
  merged,
  ofType,
  oldRows,
  readRecorded,
  readRows,
  rowsOf,
  says,
  skillLoad,
  tool,
  user,
} from "./testing/transcripts";

const loads = (events) => ofType(events, "skill.loaded");
const failures = (events) => ofType(events, "skill.failed");
const readOld = (...parts) => merged(readRows(oldRows(...parts)).events);

describe("transcripts of the real CLI", () => {
  test("a preloaded skill enters the subagent's thread before its first call", () => {
    expect(loads(readRecorded("preload"))).toMatchObject([
      { skill: "sql-style", trigger: "preload", after_calls: 0, thread_id: expect.any(String) },
      { skill: "release-notes", trigger: "model", after_calls: 1, thread_id: expect.any(String) },
    ]);
  });

  test("outcomes follow interruptions and API failures, and a response of two rows is one call", () => {
    const ends = ofType(readRecorded("endings"), "task.ended");
    expect(ends.map((end) => `${end.outcome} ${end.model_calls}`)).toEqual([
      "interrupted 1",
      "failure 0",
      "interrupted 0",
      "success 2",
    ]);
  });

  test("a version is that of the skill's file, or unknown", () => {
    const plain = versionHash("Keep it short.");
    expect(
      loads(readRecorded("arguments"))
        .slice(0, 9)
        .map((load) => load.version),
    ).toEqual([
      ...[plain, plain, plain],
      ...[undefined, versionHash("Fix issue $ARGUMENTS now.")],
      ...[undefined, versionHash("Move $0 to $ARGUMENTS[1].")],
      versionHash(`Run \${CLAUDE_SKILL_DIR}/go.sh in \${CLAUDE_SESSION_ID}.`),
      undefined,
    ]);
  });

  test("a delta is sent as the whole listing, and an alias as the listed name", () => {
    const events = readRecorded("listings");
    const [first, second] = ofType(events, "skills.listed");
    expect(first.skills.slice(0, 3)).toMatchObject([
      { name: "folder-name", shown: "full" },
      { name: "long-winded", shown: "shortened" },
      { name: "two-lines", description_hash: descriptionHash("First line.\n- second: looks like an entry") },
    ]);
    expect(second.skills.map(({ name }) => name)).toEqual([
      ...first.skills.map(({ name }) => name),
      "added-later",
    ]);
    expect(second.skills[2].description_hash).toBe(descriptionHash("One line now."));
    expect(loads(events).map((load) => load.skill)).toEqual(["folder-name", "folder-name"]);
  });

  test("descriptions dropped over budget are name_only", () => {
    const [{ skills }] = ofType(readRecorded("over-budget"), "skills.listed");
    expect(skills.filter(({ shown }) => shown === "name_only")).toHaveLength(26);
  });

  test("failed scripts belong to their skills, and three reads of SKILL.md are one load", () => {
    const events = readRecorded("scripts");
    expect(failures(events).map((failure) => `${failure.skill} ${failure.message}`)).toEqual([
      "csv-import Exit code 3",
      "csv-import Exit code 3",
      "standup-notes Exit code 3",
      "csv-import Exit code 3",
      "csv-import Exit code 2: No such file",
      "csv-import Exit code 3",
    ]);
    expect(loads(events).map((load) => load.trigger)).toEqual(["model", "read", "read"]);
    expect(loads(events)[1].version).toBe(versionHash("Follow the sql-style rules."));
  });

  test("work after a background notice belongs to the task that started the job", () => {
    const events = readRecorded("background");
    const tasks = ofType(events, "task.started").map((start) => start.task_id);
    expect(tasks).toHaveLength(4);
    expect(failures(events)).toMatchObject([{ skill: "csv-import", exit_code: 3, task_id: tasks[0] }]);
    expect(loads(events).map((load) => load.task_id)).toEqual([tasks[2], tasks[2]]);
    expect(events.filter((event) => !tasks.includes(event.task_id))).toMatchObject([
      { type: "task.continued" },
    ]);
  });

  test("a forked skill loads once, in its own thread", () => {
    expect(loads(readRecorded("forked-skills"))).toMatchObject([
      { skill: "dep-audit", trigger: "user", thread_id: expect.any(String) },
      { skill: "folder-name", trigger: "model", thread_id: expect.any(String) },
    ]);
  });

  test("ratings and built-in commands are no tasks, and /branch repeats none", () => {
    const prompts = (name) => ofType(readRecorded(name, true), "task.started").map((start) => start.prompt);
    expect(prompts("rating")).toEqual(["Say hello", "Say goodbye"]);
    expect(prompts("terminal")).toEqual([
      "hello",
      "/dep-audit now",
      "/nope",
      undefined,
      "after branch",
      "/a",
    ]);
  });
});

describe.each(filesIn("").map((file) => [file.split("fixtures")[1], rowsOf(file)]))("%s", (_, rows) => {
  test("gives the same events when it is resumed after any row, or after every row", () => {
    const whole = merged(readRows(rows, { prompts: true }).events);
    const cuttings = [...rows.map((_, cut) => [cut]), [...rows.keys()]];
    for (const cuts of cuttings) {
      let state: unknown;
      const events = [0, ...cuts].flatMap((start, index) => {
        const part = readRows(rows.slice(start, cuts[index]), { prompts: true, state });
        state = part.state;
        return part.events;
      });
      expect(merged(events)).toEqual(whole);
    }
  });

  test("gives valid events, and neither they nor its state hold the user's text", () => {
    const result = readRows(rows);
    for (const event of result.events) eventSchema.parse(event);
    expect(JSON.stringify(result)).not.toMatch(/MARKER|column price|no-such-file|Done\.|"prompt"/);
    expect(JSON.stringify(result.state).length).toBeLessThan(12_000);
  });
});

test("rows with any field spoiled never stop the reader", () => {
  const rows = filesIn("recorded").flatMap(rowsOf);
  const field = fc.constantFrom(
    "message",
    "attachment",
    "toolUseResult",
    "timestamp",
    "cwd",
    "promptId",
    "content",
  );
  fc.assert(
    fc.property(fc.nat(rows.length - 30), fc.nat(29), field, fc.jsonValue(), (start, index, name, value) => {
      const part = rows.slice(start, start + 30);
      const { events } = readRows(part.with(index, { ...part[index], [name]: value }));
      expect(events.filter((event) => !event.id || !event.session_id)).toEqual([]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

describe("older versions, and rare rows", () => {
  test("tasks, loads and usage are found without prompt ids or stop reasons", () => {
    const events = readOld(
      user("Go"),
      ...skillLoad("pdf", "Fill forms."),
      says("a"),
      user("More"),
      says("b"),
    );
    expect(loads(events)).toMatchObject([
      { skill: "pdf", task_id: "row-0", scope: "personal", version: versionHash("Fill forms.") },
    ]);
    expect(ofType(events, "task.ended")).toMatchObject([
      { outcome: "success", model_calls: 2, input_tokens: 200, cached_tokens: 180, output_tokens: 10 },
      { outcome: "success", model_calls: 1 },
    ]);
  });

  test("sidechain rows in the main file are a thread of the running task", () => {
    const side = { isSidechain: true };
    const delegate = assistant("a", { type: "tool_use", id: "t", name: "Task", input: {} });
    const events = readOld(
      user("Go"),
      delegate,
      user("Help", { ...side, parentUuid: null }),
      says("b", side),
    );
    expect(ofType(events, "task.started")).toHaveLength(1);
    expect(events.at(-1)).toMatchObject({ task_id: "row-0", thread_id: "row-2", model_calls: 1 });
  });

  test("a call with no body is a failure, unless the body's line was lost", () => {
    const call = tool("t", "Skill", { skill: "pdf" }, "Launching skill: pdf");
    const empty = readOld(user("Go"), ...call, says("a"));
    expect([loads(empty), failures(empty)]).toMatchObject([[], [{ skill: "pdf", kind: "load" }]]);
    const damaged = readOld(user("Go"), ...call, undefined, says("a"));
    expect([loads(damaged), failures(damaged)]).toMatchObject([[{ skill: "pdf" }], []]);
  });

  test("the work of a prompt whose line was lost is a task of its own", () => {
    const events = readOld(user("Go"), says("a"), undefined, ...skillLoad("pdf", "Fill."), says("b"));
    expect(ofType(events, "task.ended").map((end) => end.model_calls)).toEqual([1, 2]);
  });

  test("a damaged line that held no row adds no task, wherever it is", () => {
    const notice = user("<task-notification><task-id>j</task-id></task-notification>");
    const feedback = user("Stop hook feedback: go on", { isMeta: true });
    const captured = rowsOf(filesIn("captures/interactive")[0]);
    const starts = (rows) => ofType(readRows(rows).events, "task.started");
    for (const rows of [captured, oldRows(user("Go"), says("a"), notice, says("b"), feedback, says("c"))])
      for (const at of rows.keys())
        expect(starts(rows.toSpliced(at, 0, undefined)), `${at}`).toEqual(starts(rows));
  });

  test.each(["ide_opened_file", "ide_selection", "system-reminder"])("<%s> is no part of a prompt", (tag) => {
    const added = `<${tag}>a\nb</${tag}>`;
    const blocks = [added, added, "Go"].map((text) => ({ type: "text", text }));
    const rows = oldRows(user(blocks), says("a"), user(`${added}Explain ${added}`), says("b"));
    const starts = ofType(readRows(rows, { prompts: true }).events, "task.started");
    expect(starts.map(({ prompt }) => prompt)).toEqual(["Go", `Explain ${added}`]);
  });

  test.each([
    ["Then use the pdf skill.", "outer"],
    ["Then call `pdf`.", "outer"],
    ["Save it as a pdf.", undefined],
  ])("after a body that says %j, the parent is %s", (body, parent) => {
    expect(
      loads(readOld(user("Go"), ...skillLoad("outer", body), ...skillLoad("pdf", "Fill.")))[1].parent,
    ).toBe(parent);
  });

  test("a compaction within a task says after how many calls, and can cost later tasks the listing", () => {
    const listing = { type: "attachment", attachment: { type: "skill_listing", content: "- pdf: Forms." } };
    const compaction = { type: "system", subtype: "compact_boundary", compactMetadata: { trigger: "auto" } };
    const events = readOld(
      user("Go"),
      listing,
      ...skillLoad("pdf", "Fill."),
      compaction,
      says("a"),
      user("More"),
      says("b"),
    );
    expect(ofType(events, "context.compacted")).toMatchObject([{ task_id: "row-0", after_calls: 1 }]);
    expect(ofType(events, "skills.listed").map(({ skills }) => skills.length)).toEqual([1, 0]);
  });

  const DIR = "/home/dev/.claude/skills/pdf";
  const afterShell = (command, output, failed = true) =>
    readOld(
      user("Go"),
      ...skillLoad("pdf", "Run scripts/fill.py."),
      says("a"),
      user("More"),
      ...tool("t", "Bash", { command }, output, failed),
    );

  test.each([
    `python3 -u "${DIR}/scripts/fill.py" in.pdf 2>&1`,
    "python ../.claude/skills/pdf/scripts/fill.py",
    `X=1 timeout 30 uv run --with pypdf python $HOME/.claude/skills/pdf/scripts/fill.py && echo ok`,
    `export D=${DIR}\n"\${D}"/scripts/fill.py`,
    `(cd ${DIR}/scripts && python fill.py)`,
    `cd ${DIR}; python -m scripts.fill`,
    `bash -c 'cd ~/.claude/skills/pdf && ./scripts/fill.py'`,
    `python "\${CLAUDE_SKILL_DIR}/scripts/fill.py"`,
    "python $SOMEWHERE/scripts/fill.py",
    "python /srv/forms/scripts/fill.py",
    `OUT=$(python ${DIR}/scripts/fill.py)`,
    `set -e; python ${DIR}/scripts/fill.py; echo done`,
    `cat in.json | python \\\n ${DIR}/scripts/fill.py`,
    `python ${DIR}/scripts/fill.py <<'END'\n{"a": 1}\nEND`,
  ])("the skill's script failed in %j", (command) => {
    expect(failures(afterShell(command, "Exit code 1\nKeyError: 'MARKER'"))).toMatchObject([
      {
        skill: "pdf",
        kind: "script",
        path: "scripts/fill.py",
        exit_code: 1,
        message: "Exit code 1: KeyError",
      },
    ]);
  });

  test.each([
    ["python scripts/fill.py", "Exit code 1"],
    [`python mine.py ${DIR}/scripts/fill.py`, "Exit code 1"],
    [`cat ${DIR}/scripts/fill.py && false`, "Exit code 1"],
    [`python ${DIR}/scripts/fill.py; make`, "Exit code 2"],
    [`python ${DIR}/scripts/fill.py | jq .`, "Exit code 5"],
    [`npm test && python ${DIR}/scripts/fill.py`, "Exit code 1\nnpm error Missing script"],
    [`(cd ${DIR}); ./build.sh`, "Exit code 1"],
    [`cat > run.sh <<END\npython ${DIR}/scripts/fill.py\nEND\nfalse`, "Exit code 1"],
    [`python ${DIR}/scripts/fill.py`, "Permission to use Bash has been denied."],
  ])("no skill's script failed in %j", (command, output) => {
    expect(failures(afterShell(command, output))).toEqual([]);
  });

  test("output that speaks of errors is no failure without the error flag", () => {
    expect(failures(afterShell(`${DIR}/scripts/fill.py`, "Exit code 1\nError: none", false))).toEqual([]);
  });

  test.each([
    `sed -i s/a/b/ ${DIR}/SKILL.md`,
    `cat > ${DIR}/SKILL.md <<END\nnew\nEND`,
    `cat ${DIR}/SKILL.md > copy.md`,
    `cat ${DIR}/SKILL.md | wc -l`,
    `git add ${DIR}/SKILL.md`,
    "cat docs/SKILL.md",
  ])("%j loads nothing", (command) => {
    expect(loads(afterShell(command, "", false)).map((load) => load.trigger)).toEqual(["model"]);
  });
});
