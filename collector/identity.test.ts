import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { configFile, personalFolder } from "./hook/profile";
import { createIdentifier, projectOfRemote } from "./identity";

test.each([
  "git@example.com:Team/shop.git",
  "https://me:secret@example.com/team/shop/",
  "ssh://git@example.com:22/team/shop.git",
  "https://example.com/scm/team/shop.git",
])("%s is team/shop", (remote) => expect(projectOfRemote(remote)).toBe("team/shop"));

const home = mkdtempSync(join(tmpdir(), "home-"));
vi.stubEnv("HOME", home);
afterAll(() => rmSync(home, { recursive: true }));

test("Azure DevOps has one name over SSH and HTTPS", () => {
  expect(projectOfRemote("git@ssh.dev.azure.com:v3/acme/web/shop")).toBe("acme/web/shop");
  expect(projectOfRemote("https://acme@dev.azure.com/acme/web/_git/shop")).toBe("acme/web/shop");
});

test("a worktree belongs to its repository", () => {
  const [shop, tree] = [join(home, "shop"), join(home, "hotfix")];
  execFileSync("git", ["init", "-q", shop]);
  for (const words of [
    "-c user.name=a -c user.email=a@b commit -q --allow-empty -m start",
    "worktree add -q ../hotfix",
  ]) {
    execFileSync("git", ["-C", shop, ...words.split(" ")]);
  }
  expect(createIdentifier()(tree).project).toBe("shop");
});

test("an import names the user as the collector does", () => {
  mkdirSync(personalFolder(), { recursive: true });
  onTestFinished(() => rmSync(personalFolder(), { recursive: true }));
  const config = { url: "http://a", user: "Kim@example.com", pseudonym: true };
  writeFileSync(configFile(personalFolder()), JSON.stringify(config));
  const { user } = createIdentifier({ url: "http://a" })(home);
  expect(user).toBe(
    `person-${createHash("sha256").update("skillwatch:kim@example.com").digest("hex").slice(0, 12)}`,
  );
  expect(createIdentifier({ user: "kim@example.com" })(home).user).toBe(user);
});

test("a repository is named by its remote while it exists, and by its folder after", () => {
  const folder = mkdtempSync(join(tmpdir(), "shop-"));
  for (const words of [
    "init -q",
    "remote add origin git@example.com:team/shop.git",
    "config user.email Dev@example.com",
  ]) {
    execFileSync("git", ["-C", folder, ...words.split(" ")]);
  }
  expect(createIdentifier()(folder)).toEqual({ project: "team/shop", user: "dev@example.com" });
  expect(createIdentifier({ project: "p", user: "u" })(folder)).toEqual({ project: "p", user: "u" });
  rmSync(folder, { recursive: true });
  expect(createIdentifier()(folder).project).toMatch(/^shop-/);
});
