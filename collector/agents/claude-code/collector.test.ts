import { appendFileSync, cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { versionHash } from "@/core/version-hash";
import {
  FIXTURES,
  filesIn,
  merged,
  ofType,
  oldRows,
  says,
  tool,
  user,
} from "@/ingest/formats/claude-code/testing/transcripts";
import { everythingIn, openStation, spooled } from "../../hook/testing/station";
import { visitSession } from "../../hook/visit-session";
import { createIdentifier } from "../../identity";
import { importFiles } from "../../import-files";
import { collector } from "./collector";

/** Of two copies, the server keeps the earlier time. */
const asStored = (events) =>
  merged(events.toSorted((a, b) => b.time - a.time)).map(({ source: _, ...event }) => event);

async function openSession() {
  const { home, profile, station } = await openStation();
  const file = join(home, "session.jsonl");
  const visit = (more = {}) =>
    visitSession(station, collector, "s", [{ session: "s", file, time: Date.now(), ...more }]);
  const events = () => asStored(spooled(profile, "events"));
  return { home, profile, file, visit, events };
}

const sessions = ["captures", "recorded"]
  .flatMap((kind) => readdirSync(join(FIXTURES, kind)).flatMap((name) => filesIn(`${kind}/${name}`)))
  .filter((file) => !file.includes("subagents"))
  .map((file) => file.slice(FIXTURES.length));

test.each(sessions)(
  "%s, followed as it grows behind its subagents, gives what an import gives",
  async (name) => {
    const { home, file, visit, events } = await openSession();
    const original = FIXTURES + name;
    if (readdirSync(join(original, "..")).includes(original.slice(-42, -6))) {
      cpSync(original.slice(0, -6), join(home, "session"), { recursive: true });
    }
    const bytes = readFileSync(original);
    const step = Math.ceil(bytes.length / 25);
    for (let start = 0; start < bytes.length; start += step) {
      await visit();
      appendFileSync(file, bytes.subarray(start, start + step));
    }
    await visit({ ended: true, time: Date.now() - 2_000 });

    const imported = [];
    const post = async (batch) => {
      imported.push(...batch.map((json) => JSON.parse(json)));
      return { accepted: batch.length, duplicates: 0, rejected: [] };
    };
    await importFiles([file], { prompts: false, identify: createIdentifier({}, { user: "dev" }), post });
    expect(imported.length).toBeGreaterThan(0);
    expect(events()).toEqual(asStored(imported));
  },
);

const lines = (rows, time = Date.now() + 1_000) =>
  oldRows(...rows)
    .map((row) => `${JSON.stringify({ ...row, timestamp: new Date(time).toISOString() })}\n`)
    .join("");

const call = (args?: string) => [
  user("Bill MARKER"),
  ...tool("call", "Skill", { skill: "bills", args }, "Launching"),
];
const body = (folder: string, text: string) =>
  user(`Base directory for this skill: ${folder}\n\n${text}`, { isMeta: true, sourceToolUseID: "call" });
const timed = { note: { latency: { load: "load:call", ms: 42 } } };

function addSkill(home: string, text: string, frontMatter = "description: Drafts bills.") {
  const folder = join(home, "shop/.claude/skills/bills");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "SKILL.md"), `\uFEFF---\r\n${frontMatter}\r\n---\r\n${text}\r\n`);
  return folder;
}

test.each(["before", "after"])("a latency that comes %s its row joins the load", async (order) => {
  const { file, visit, events } = await openSession();
  if (order === "before") await visit(timed);
  writeFileSync(file, lines([...call(), body("/skills/bills", "Bill."), says("end")]));
  await visit();
  if (order === "after") await visit(timed);
  expect(ofType(events(), "skill.loaded")).toMatchObject([{ id: "load:call", latency_ms: 42 }]);
});

test("a call that brought no body is a failure, whatever its hook said", async () => {
  const { file, visit, events } = await openSession();
  writeFileSync(file, lines([...call(), says("end")]));
  await visit(timed);
  expect(events().map(({ type }) => type)).toEqual(["task.started", "skill.failed", "task.ended"]);
});

test.each([
  ["arguments were put in", "Bill $ARGUMENTS.", "Bill MARKER.", "MARKER"],
  ["a command's output was put in", "Bill on !`date`. MARKER", "Bill on Friday. MARKER", undefined],
])("the file gives the version where %s, and the catalog gets no body", async (_, text, rendered, args) => {
  const { home, profile, file, visit, events } = await openSession();
  const folder = addSkill(home, text, "description: >\r\n  Drafts\r\n  bills.\r\ncontext: fork");
  writeFileSync(file, lines([...call(args), body(folder, rendered), says("end")]));
  await visit();
  const version = versionHash(text);
  expect(ofType(events(), "skill.loaded")).toMatchObject([{ version }]);
  expect(spooled(profile, "sightings")).toMatchObject([
    { name: "bills", description: "Drafts bills.", scope: "project", version, flags: { fork: true } },
  ]);
  expect(everythingIn(profile.folder)).not.toContain("MARKER");
});

test("a file that was edited after the load gives it no version", async () => {
  const { home, file, visit, events } = await openSession();
  const rows = [...call("x"), body(addSkill(home, "New $ARGUMENTS."), "Old x."), says("end")];
  writeFileSync(file, lines(rows, Date.now() - 5_000));
  await visit();
  expect(ofType(events(), "skill.loaded").map(({ version }) => version)).toEqual([undefined]);
});

test("only new lines are read, past a 12 MB one; a rewritten file is read again", async () => {
  const { profile, file, visit, events } = await openSession();
  const huge = `${JSON.stringify({ type: "progress", text: "x".repeat(12e6) })}\n`;
  const rows = [...call(), body("/skills/bills", "Bill."), says("end")];
  writeFileSync(file, huge + lines(rows));
  await visit();
  appendFileSync(file, "\n");
  await visit();
  expect(ofType(spooled(profile, "events"), "skill.loaded")).toHaveLength(1);

  writeFileSync(file, lines([{ ...user("Another"), uuid: "other" }]) + huge + huge);
  await visit();
  expect(ofType(events(), "task.started")).toHaveLength(2);
});
