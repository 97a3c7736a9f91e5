import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createIdentifier, projectOfRemote } from "./identity";

test.each([
  "git@example.com:Team/shop.git",
  "https://me:secret@example.com/team/shop/",
  "ssh://git@example.com:22/team/shop.git",
])("%s is team/shop", (remote) => expect(projectOfRemote(remote)).toBe("team/shop"));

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
