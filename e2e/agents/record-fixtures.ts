// Records the Claude Code adapter's fixtures: npx tsx e2e/agents/record-fixtures.ts [SCENARIO…]
import { rm } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { openClaudeCode } from "./claude-code";
import { SCENARIOS } from "./claude-code-scenarios";
import { copyTrimmed } from "./trim-transcripts";

const FIXTURES = fileURLToPath(
  new URL("../../ingest/formats/claude-code/fixtures/recorded", import.meta.url),
);
const chosen = process.argv.slice(2);

for (const [name, play] of Object.entries(SCENARIOS)) {
  if (chosen.length > 0 && !chosen.includes(name)) continue;
  const claude = await openClaudeCode();
  try {
    await play(claude);
    await rm(`${FIXTURES}/${name}`, { recursive: true, force: true });
    await copyTrimmed(claude.transcripts, `${FIXTURES}/${name}`, claude.home);
    console.log(`Recorded ${name}`);
  } finally {
    await claude.close();
  }
}
