import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { versionHash } from "@/core/version-hash";
import { expect, ROOT, runCli, test } from "./support";

const SCRIPT = join(ROOT, "scripts/skillwatch.mjs");

test("a checkout's command runs in any folder, and says how to follow its advice", async ({ folder }) => {
  // A shell that some npm script started still has that script's INIT_CWD.
  const env = { INIT_CWD: join(folder, "elsewhere") };
  const { stdout } = await runCli([SCRIPT, "doctor"], { bin: process.execPath, home: folder, env });
  expect(stdout).toContain('Run "skillwatch connect".');
  expect(stdout).toMatch(/For "skillwatch", write: node .*scripts\/skillwatch\.mjs/);
});

test("an error's advice and the saved question name the checkout's command", async ({ folder, server }) => {
  const run = (...words: string[]) => runCli([SCRIPT, ...words], { bin: process.execPath, home: folder });
  expect((await run("rate", "good")).stderr).toMatch(/"skillwatch doctor".*\nFor "skillwatch", write: node /);
  await run("connect", "codex", "--yes", "--url", server.url);
  const saved = readFileSync(join(folder, ".skillwatch/collector/personal/config.json"), "utf8");
  expect(JSON.parse(saved).command).toMatch(/^node .*scripts\/skillwatch\.mjs/);
});

test("a new key asks for no new review of Codex's hooks", async ({ folder, server }) => {
  const connect = ["connect", "codex", "--yes", "--url", server.url, "--key"];
  expect((await runCli([...connect, "first"], { home: folder })).stdout).toContain("/hooks");
  const { stdout } = await runCli([...connect, "second"], { home: folder });
  expect(stdout).toContain("with the new settings");
  expect(stdout).not.toContain("/hooks");
});

test("versions takes a path from the repository's root in any folder of it", async ({ folder }) => {
  execFileSync("git", ["init", "--quiet"], { cwd: folder });
  mkdirSync(join(folder, "skills/deploy"), { recursive: true });
  writeFileSync(join(folder, "skills/deploy/SKILL.md"), "---\nname: deploy\n---\nNever on Fridays.\n");
  const words = ["versions", "skills/deploy/SKILL.md", versionHash("Never on Fridays.")];
  const { stdout } = await runCli(words, { home: folder, cwd: join(folder, "skills") });
  expect(stdout).toContain("   4  Never on Fridays.");
});
