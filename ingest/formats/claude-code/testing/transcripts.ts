import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { claudeCode } from "..";

export const FIXTURES = fileURLToPath(new URL("../fixtures", import.meta.url));

export const filesIn = (folder: string) =>
  readdirSync(join(FIXTURES, folder), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".jsonl"))
    .sort()
    .map((file) => join(FIXTURES, folder, file));

export const rowsOf = (file: string) =>
  readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** Reads rows as a process of its own would: nothing but JSON comes in or goes out. */
export function readRows(rows: unknown[], { prompts = false, state, main }: Record<string, unknown> = {}) {
  const events = [];
  const sink = { event: (event) => events.push(JSON.parse(JSON.stringify(event))), omit() {} };
  const options = { prompts, file: "/t.jsonl", identify: () => ({ project: "shop", user: "dev" }) };
  const followLinks = (folder: string) => folder.replace("/home/dev/.claude/skills/pdf", "/srv/forms");
  const reader = claudeCode.open({ ...options, followLinks }, sink, { state, main });
  for (const row of rows) row === undefined ? reader.lose() : reader.read(row);
  reader.flush();
  return { events, state: JSON.parse(JSON.stringify(reader.state)) };
}

/** One event for each id, and only the latest report of each task's thread, as the server keeps them. */
export function merged(events) {
  const byKey = new Map();
  for (const event of events) {
    const isReport = event.type === "task.ended";
    const key = isReport ? `${event.task_id} ${event.thread_id}` : event.id;
    const before = byKey.get(key);
    if (!isReport) byKey.set(key, { ...before, ...event });
    else if (!before || before.time < event.time) byKey.set(key, event);
  }
  return [...byKey.values()].sort((a, b) => a.time - b.time || a.id.localeCompare(b.id));
}

export function readRecorded(name: string, prompts = false) {
  let main: unknown;
  return merged(
    filesIn(`recorded/${name}`).flatMap((file) => {
      const isSubagent = file.includes("subagents");
      const { events, state } = readRows(rowsOf(file), { prompts, main: isSubagent ? main : undefined });
      if (!isSubagent) main = state;
      return events;
    }),
  );
}

export const ofType = (events, type: string) => events.filter((event) => event.type === type);

/** Rows as the first versions with skills wrote them: no prompt id, listing or stop reason. */
export function oldRows(...parts: (object | undefined)[]) {
  return parts.map(
    (part, index) =>
      part && {
        uuid: `row-${index}`,
        parentUuid: index > 0 ? `row-${index - 1}` : null,
        sessionId: "session",
        isSidechain: false,
        cwd: "/home/dev/shop",
        timestamp: new Date(Date.UTC(2026, 0, 5, 9, 0, index)).toISOString(),
        ...part,
      },
  );
}

export const user = (content: unknown, more = {}) => ({ type: "user", message: { content }, ...more });

export const assistant = (id: string, block: object, more = {}) => ({
  type: "assistant",
  message: {
    id,
    model: "m",
    content: [block],
    usage: { input_tokens: 10, cache_read_input_tokens: 90, output_tokens: 5 },
  },
  ...more,
});

export const says = (id: string, more = {}) => assistant(id, { type: "text", text: "Done." }, more);

export const tool = (id: string, name: string, input: object, content: string, is_error = false) => [
  assistant(`message-${id}`, { type: "tool_use", id, name, input }),
  user([{ type: "tool_result", tool_use_id: id, content, is_error }]),
];

export const skillLoad = (name: string, body: string) => [
  ...tool(name, "Skill", { command: name }, `Launching skill: ${name}`),
  user(
    `<command-message>The "${name}" skill is loading</command-message>\n<command-name>${name}</command-name>`,
  ),
  user(`Base directory for this skill: /home/dev/.claude/skills/${name}\n\n${body}`, { isMeta: true }),
];
