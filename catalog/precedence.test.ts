import { expect, test } from "vitest";
import { type Copy, findShadowed } from "./precedence";

const copy = (scope, agent, more = {}): Copy => ({
  kind: "skill",
  name: "deploy",
  invocation: "deploy",
  scope,
  project: scope === "project" ? "shop" : null,
  agents: [agent],
  ...more,
});
const losers = (...copies: Copy[]) =>
  findShadowed(copies).map((it) => `${it.shadowed.scope} < ${it.by.scope}`);

test("each agent has its own order", () => {
  const all = (agent) => ["project", "personal", "enterprise"].map((scope) => copy(scope, agent));
  expect(losers(...all("claude-code"))).toEqual(["project < enterprise", "personal < enterprise"]);
  expect(losers(...all("gemini"))).toEqual(["personal < project"]);
  expect(losers(...all("codex"))).toEqual([]);
});

test("a plugin's skill has its own name, so nothing shadows it", () => {
  const inPlugin = copy("plugin", "claude-code", { invocation: "kit:deploy" });
  expect(losers(inPlugin, copy("personal", "claude-code"))).toEqual([]);
});

test("a skill beats a command, but not from another project", () => {
  const command = copy("project", "claude-code", { kind: "command" });
  expect(findShadowed([command, copy("project", "claude-code")])).toMatchObject([{ shadowed: command }]);
  expect(losers(command, copy("project", "claude-code", { project: "other" }))).toEqual([]);
});
