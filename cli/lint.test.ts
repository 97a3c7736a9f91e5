import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { folderWith, skillText } from "@/catalog/testing/libraries";

const lint = (...args: string[]) =>
  spawnSync(process.execPath, ["--import", "tsx", "cli/main.ts", "lint", ...args], { encoding: "utf8" });

test("warnings pass and errors fail", () => {
  const warned = folderWith({ "other/SKILL.md": skillText("invoices") });
  const broken = folderWith({ "rota/SKILL.md": skillText("rota", "# Steps\n[x](x.md)") });
  expect(lint(warned)).toMatchObject({ status: 0, stdout: expect.stringContaining("0 errors, 1 warning") });
  const { status, stdout } = lint(warned, broken, "--json");
  expect([status, JSON.parse(stdout).summary]).toMatchObject([1, { skills: 2, errors: 1, warnings: 1 }]);
});

test("a folder with no skills fails", () => {
  expect(lint(folderWith())).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Found no skill in"),
  });
});
