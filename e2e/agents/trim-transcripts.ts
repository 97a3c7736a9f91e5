import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";

const ROW_TYPES = /^(?:user|assistant|system|attachment|queue-operation)$/;
const ATTACHMENTS = /^(?:skill_listing|invoked_skills|unknown_command_fallback|queued_command)$/;
const UNREAD_FIELDS =
  /^(?:rendered.*|reloadTexts|contextUsage|availableCommandNames|digests|hookInfos|toolResultParts|toolStats|permissionDecision|cache_creation|server_tool_use|output_tokens_details|iterations|inference_geo|service_tier|speed|fallback_credit|stop_details|requestRef|requestedModel|promptCacheRequested|perTurnEffort|effort|userType|gitBranch|toolLimits|sourceToolAssistantUUID|preserved.*)$/;

/** Text that the scenarios wrote, or that the adapter reads to its end. Other long text is Claude Code's own. */
const OURS =
  /^(?:Base directory for|<command-|<task-notification>|Shell command|<local-command-stderr>|\s*1\t|---|\/|- |.{0,120}<forked-skill-launch>)/s;
const OUR_ENTRY =
  /House rules|Some more words|word word|First line|second: |One line now|old-style|copy of the|^- \S+$/;
/** As much of Claude Code's own text as the adapter needs to know a row by. */
const TELLING_START =
  /^(?:<tool_use_error>.*?disable-model-invocation|<[\w-]+>|Skill \/\S+ was loaded |\(Re-invocation of )/;
const LONGEST_QUOTE = 100;

function trimListing(content: string): string {
  return content
    .split("\n")
    .map((line) => (OUR_ENTRY.test(line) ? line : `${/^- \S+: /.exec(line)?.[0] ?? ""}x`))
    .join("\n");
}

function trimField(name: string, value: unknown): unknown {
  if (UNREAD_FIELDS.test(name)) return undefined;
  if (typeof value !== "string" || name === "command" || value.length <= LONGEST_QUOTE) return value;
  if (value.startsWith("- ")) return trimListing(value);
  if (!OURS.test(value)) return `${TELLING_START.exec(value)?.[0] ?? ""}[trimmed]`;
  return value.replace(/<note>.*<\/note>/s, "").replace(/(?:Rule \d\d+: .*\n)+/, "");
}

/** Copies a `projects` folder without Claude Code's prompts and request records, as if recorded in /home/dev. */
export async function copyTrimmed(projects: string, target: string, home = "/home/dev"): Promise<void> {
  for (const file of await readdir(projects, { recursive: true })) {
    if (!file.endsWith(".jsonl") || file.includes("model-calls")) continue;
    const text = await readFile(path.join(projects, file), "utf8");
    const rows = text
      .replaceAll(home, "/home/dev")
      .replaceAll(home.replaceAll("/", "-"), "-home-dev")
      .split("\n")
      .flatMap((line) => (line ? JSON.parse(line) : []))
      .filter(
        (row) => ROW_TYPES.test(row.type) && (!row.attachment || ATTACHMENTS.test(row.attachment.type)),
      );
    const copy = path.join(target, ...file.split(path.sep).slice(1));
    await mkdir(path.dirname(copy), { recursive: true });
    await writeFile(copy, rows.map((row) => `${JSON.stringify(row, trimField)}\n`).join(""));
  }
}
