import { rm } from "node:fs/promises";
import type { ClaudeCode } from "./claude-code";
import { callTool, failWith, interrupt, loadSkill, runShell, say } from "./scripted-model";

const CHECK = "#!/bin/sh\necho 'column price is missing' >&2\nexit 3\n";

const delegate = (subagent_type: string, prompt: string, run_in_background = false) =>
  callTool("Agent", { subagent_type, prompt, run_in_background, description: "Side job" });

/** Situations whose transcripts are kept as fixtures of the Claude Code adapter. */
export const SCENARIOS: Record<string, (claude: ClaudeCode) => Promise<unknown>> = {
  async preload(claude) {
    await claude.addSkill("sql-style");
    await claude.addSkill("release-notes");
    const agent =
      "---\nname: reviewer\ndescription: Reviews.\nskills:\n  - sql-style\n---\nReview briefly.\n";
    await claude.write(`${claude.project}/.claude/agents/reviewer.md`, agent);
    await claude.run([
      {
        prompt: "Have it reviewed",
        replies: [delegate("reviewer", "Inspect every query")],
        scripts: { "Inspect every query": [loadSkill("release-notes")] },
      },
    ]);
  },

  async "fork-session"(claude) {
    for (const name of ["release-notes", "sql-style", "standup-notes"]) await claude.addSkill(name);
    await claude.run([
      { prompt: "Write up the week", replies: [loadSkill("release-notes"), loadSkill("no-such-skill")] },
      { prompt: "/standup-notes" },
    ]);
    await claude.run(
      [{ prompt: "Tidy the query", replies: [loadSkill("sql-style")] }, { prompt: "Thanks" }],
      ["--continue", "--fork-session"],
    );
    await claude.run([{ prompt: "Try another way" }], ["--continue", "--fork-session"]);
  },

  async "fork-after-compaction"(claude) {
    await claude.addSkill("release-notes");
    await claude.run([
      { prompt: "Write up the week", replies: [loadSkill("release-notes")] },
      { prompt: "Make it shorter" },
      { prompt: "/compact" },
      { prompt: "Add a title" },
    ]);
    await claude.run([{ prompt: "Try another way" }], ["--continue", "--fork-session"]);
  },

  async endings(claude) {
    await claude.addSkill("release-notes");
    await claude.run([
      { prompt: "Write up the week", replies: [loadSkill("release-notes"), interrupt] },
      { prompt: "Try once more", replies: [failWith(400)] },
      { prompt: "Stop at once", replies: [interrupt] },
      {
        prompt: "And again",
        replies: [
          [say("Looking."), runShell("true")],
          [say("One."), say("Two.")],
        ],
      },
    ]);
  },

  async listings(claude) {
    await claude.addSkill("long-winded", { description: "word ".repeat(500) });
    await claude.addSkill("two-lines", { description: "First line.\n- second: looks like an entry" });
    await claude.addSkill("folder-name", { frontMatter: "name: front-name" });
    await claude.run([
      { prompt: "Use the alias", replies: [loadSkill("front-name")] },
      { prompt: "/front-name" },
    ]);
    await claude.addSkill("added-later");
    await claude.addSkill("two-lines", { description: "One line now." });
    await rm(`${claude.project}/.claude/skills/long-winded`, { recursive: true });
    await claude.run([{ prompt: "Look again" }], ["--continue"]);
  },

  async "over-budget"(claude) {
    for (let index = 10; index < 40; index++) {
      await claude.addSkill(`filler-${index}`, { description: "Some more words. ".repeat(17).trim() });
    }
    await claude.run([{ prompt: "Say hello" }], ["--model", "claude-sonnet-4-5"]);
  },

  async arguments(claude) {
    await claude.addSkill("plain", { body: "Keep it short." });
    await claude.addSkill("templated", { body: "Fix issue $ARGUMENTS now." });
    await claude.addSkill("positional", { body: "Move $0 to $ARGUMENTS[1]." });
    await claude.addSkill("located", { body: `Run \${CLAUDE_SKILL_DIR}/go.sh in \${CLAUDE_SESSION_ID}.` });
    await claude.addSkill("inline", {
      body: "Today: !`echo sunny`",
      frontMatter: "allowed-tools: Bash(echo *)",
    });
    await claude.write(`${claude.project}/.claude/commands/old-style.md`, "An old-style command.\n");
    const loads = [
      ["plain"],
      ["plain"],
      ["plain", "MARKER one"],
      ["templated", "MARKER-7"],
      ["templated"],
      ["positional", "MARKER-a MARKER-b"],
      ["positional"],
      ["located"],
      ["inline"],
      ["old-style"],
    ] as const;
    await claude.run([
      { prompt: "Load them all", replies: loads.map(([skill, args]) => loadSkill(skill, args)) },
      { prompt: "/templated MARKER-8" },
      { prompt: "/plain MARKER one" },
      { prompt: "/plain MARKER one" },
      { prompt: "/old-style" },
      { prompt: "/plain /located both please" },
      { prompt: "/context" },
      { prompt: "/init" },
    ]);
  },

  async scripts(claude) {
    const files = { "scripts/check.sh": CHECK, "references/columns.md": "sku, title and price\n" };
    await claude.addSkill("csv-import", { body: "Run scripts/check.sh on the file.", files });
    await claude.addSkill("standup-notes", { files }, "personal");
    await claude.addSkill("sql-style");
    const folder = ".claude/skills/csv-import";
    const edited = `${claude.project}/.claude/skills/sql-style/SKILL.md`;
    await claude.run([
      { prompt: "Get ready", replies: [loadSkill("csv-import")] },
      {
        prompt: "Run the checks",
        replies: [
          `${folder}/scripts/check.sh MARKER.csv`,
          `D="$PWD/${folder}"; sh "$D/scripts/check.sh"`,
          "bash ~/.claude/skills/standup-notes/scripts/check.sh",
          `cd ${folder} && ./scripts/check.sh`,
          "sh scripts/check.sh",
          `cd ${folder}/scripts`,
          "./check.sh",
          `cd ${claude.project}`,
          `ls ${folder}/scripts && false`,
          `cat ${folder}/references/columns.md`,
        ].map(runShell),
      },
      {
        prompt: "Read the rules by hand",
        replies: [`cat ${edited}`, `sed -n 1,3p ${edited}`, `nl -ba ${edited} | head`].map(runShell),
      },
      {
        prompt: "Reword the rules",
        replies: [
          callTool("Read", { file_path: edited }),
          callTool("Edit", { file_path: edited, old_string: "Follow", new_string: "Obey" }),
        ],
      },
    ]);
  },

  async "forked-skills"(claude) {
    await claude.addSkill("dep-audit", { body: "Audit the lock file.", frontMatter: "context: fork" });
    await claude.addSkill("folder-name", {
      body: "Work alone.",
      frontMatter: "context: fork\nname: front-name",
    });
    await claude.run([
      { prompt: "/dep-audit MARKER" },
      { prompt: "Use the alias", replies: [loadSkill("front-name", "MARKER")] },
    ]);
  },

  async rating(claude) {
    await claude.addSkill("rate", { frontMatter: "disable-model-invocation: true" });
    const command = `echo '{"decision":"block","reason":"Rating saved."}'`;
    const hooks = { UserPromptExpansion: [{ hooks: [{ type: "command", command }] }] };
    await claude.write(`${claude.project}/.claude/settings.json`, JSON.stringify({ hooks }));
    await claude.run([{ prompt: "Say hello" }, { prompt: "/rate bad MARKER" }, { prompt: "Say goodbye" }]);
  },

  async background(claude) {
    await claude.addSkill("sql-style");
    await claude.addSkill("release-notes");
    await claude.addSkill("csv-import", { files: { "scripts/check.sh": CHECK } });
    const command = "sleep 1; .claude/skills/csv-import/scripts/check.sh";
    const job = callTool("Bash", { command, description: "Wait", run_in_background: true });
    await claude.run([
      { prompt: "Start the job", replies: [job] },
      { prompt: "Something else", replies: [runShell("sleep 2")] },
      {
        prompt: "Delegate it",
        replies: [delegate("general-purpose", "Inspect every query", true)],
        scripts: {
          "Inspect every query": [runShell("sleep 2"), loadSkill("sql-style")],
          "<summary>Agent": [loadSkill("release-notes"), delegate("general-purpose", "Check once more")],
        },
      },
      { prompt: "Meanwhile, hello" },
    ]);
  },
};
