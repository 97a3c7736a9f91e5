import { posix } from "node:path";
import { LIMITS } from "@/core/limits";
import { estimateTokens } from "@/core/token-estimate";
import { versionOfSkillFile } from "@/core/version-hash";
import { normalPath } from "../shell/paths";
import { type Fields, objects, string } from "../thread/fields";
import { load } from "../thread/loads";
import { keepOnly, list } from "../thread/tasks";
import { holdsListing, parseListing } from "./listing";
import type { RolloutReading } from "./state";
import { workingTask } from "./turns";

const NAMED_SKILL = /^<skill>\s*<name>(.+)<\/name>\s*<path>(.+)<\/path>\r?\n([\s\S]*)<\/skill>\s*$/;

/** Older versions append the listing to AGENTS.md, in a message of the user's. */
const INSTRUCTIONS = /^(?:<skills_instructions>|<user_instructions>|# AGENTS\.md instructions)/;

const textsOf = (message: Fields) =>
  message.role === "assistant" ? [] : objects(message.content).flatMap((part) => string(part.text) ?? []);

/** What Codex itself adds to the conversation: the listing, and the body of a skill named with `$`. */
export function readMessage(reading: RolloutReading, message: Fields): void {
  for (const text of textsOf(message)) {
    readListing(reading, text);
    const [, skill, path = "", body = ""] = NAMED_SKILL.exec(text) ?? [];
    const task = skill && skill.length <= LIMITS.nameLength ? workingTask(reading) : undefined;
    if (!skill || !task) continue;
    load(reading, {
      id: `named:${skill.slice(0, 100)}:${task.calls}`,
      time: reading.state.clock,
      skill,
      trigger: "user",
      afterCalls: task.calls,
      folder: posix.dirname(normalPath(path)),
      tokens: estimateTokens(text),
      version: versionOfSkillFile(body),
    });
  }
}

function readListing(reading: RolloutReading, text: string): void {
  const { thread, state } = reading;
  if (!INSTRUCTIONS.test(text) || !holdsListing(text)) return;
  const { skills, folders } = parseListing(text, thread);
  thread.folders = folders;
  list(reading, skills, state.clock, state.turn?.working === true);
}

export function readCompaction(reading: RolloutReading, compaction: Fields): void {
  const { thread, state } = reading;
  const texts = objects(compaction.replacement_history).flatMap(textsOf);
  const named = texts.map((text) => NAMED_SKILL.exec(text)?.[1]);
  const kept = thread.bodies.filter(({ skill }) => named.includes(skill));
  // A compaction that makes room for a new prompt comes between two tasks.
  const time = state.turn && !state.turn.working ? state.turn.startedAt - 1 : state.clock;
  keepOnly(reading, String(state.clock), time, kept);
  for (const text of texts) readListing(reading, text);
}
