import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { parse } from "yaml";
import { expect, runCli, emptyTest as test } from "../support";
import { download } from "./testing/page-checks";

const PROMPT = 'Fill "this" in\n---\n{{ name }} <b>合同</b>';

/** A run in which every case loaded `loaded`, or gave no result. */
function runOf(id: string, day: number, cases, loaded: string[] | "error", mergeText = "a") {
  const status = loaded === "error" ? "error" : loaded.includes("pdf-forms") ? "passed" : "failed";
  const attempt = {
    ...{ status, forced: [], checks: [], output: null, duration_ms: 5, cost_usd: null },
    loaded: loaded === "error" ? [] : loaded,
    error: loaded === "error" ? "Not logged in" : null,
  };
  const time = `2026-03-0${day}T09:00:00.000Z`;
  return {
    ...{ id, label: id, started_at: time, ended_at: time, mode: "library", listing: null },
    ...{ agent: "claude-code", agent_version: null, model: null },
    library: [{ name: "pdf-merge", version: null, description_hash: mergeText }],
    results: cases.map((each) => ({ ...each, case_id: each.id, attempts: [attempt] })),
  };
}

test("cases are written, imported and exported, and runs show what was fixed and who broke it", async ({
  page,
  server,
  folder,
}) => {
  const cli = (...args: string[]) => runCli(["eval", ...args, "--url", server.url], { cwd: folder });

  await test.step("a case is written, and edited with its history", async () => {
    await server.postEvents({ type: "skills.listed", skills: ["pdf-forms"] });
    await page.goto("/evals/new?expected=pdf-froms");
    await expect(page.getByRole("form")).toContainText("No known skill is called pdf-froms");
    await page.getByRole("button", { name: "Use pdf-forms" }).click();
    await expect(page.getByRole("button", { name: /^Remove pdf/ })).toHaveAccessibleName("Remove pdf-forms");
    await page.getByLabel("Prompt").fill(PROMPT);
    await page.getByRole("button", { name: "Add a check" }).click();
    await page.keyboard.type("signed");
    await page.getByRole("button", { name: "Add an input file" }).click();
    await page.keyboard.type("../lease.txt");
    await page.getByLabel("Check 1: text").press("Enter");
    await expect(page.getByLabel("Check 1: text")).toHaveValue("signed");
    await expect(page.getByRole("form").getByRole("alert")).toContainText("lies outside");
    await page.getByLabel("Path of file 1").fill("lease.txt");
    await page.keyboard.press("Enter");

    await page.getByRole("link", { name: "<b>合同</b>" }).click();
    await page.getByRole("button", { name: "Add tags" }).click();
    await page.keyboard.type("smoke, legal");
    await page.getByLabel("Prompt").press("ControlOrMeta+Enter");
    await expect(page.getByRole("region", { name: "History" })).toContainText("Tags: smoke; legal");
  });

  await test.step("a trigger list is imported from the page, once", async () => {
    await page.goto("/evals");
    await page.getByRole("button", { name: "Import", exact: true }).click();
    const form = page.getByRole("dialog", { name: "Import cases" });
    const buffer = Buffer.from('\uFEFF[{"query": "Flatten it", "should_trigger": true}]\r\n', "utf16le");
    await form.locator("[type=file]").setInputFiles({ name: "t.json", mimeType: "application/json", buffer });
    await form.getByRole("button", { name: "Import the cases" }).click();
    await expect(form.getByRole("alert")).toContainText("which skill it is about");
    await form.getByLabel("The skill that").fill("pdf-forms");
    for (const counts of ["1 case added", "0 cases added"]) {
      await form.getByRole("button", { name: "Import the cases" }).click();
      await expect(form.getByRole("status")).toContainText(counts);
    }
    await page.getByRole("heading", { name: "Evals" }).click();
  });

  await test.step("the page says what a format loses, and the command merges", async () => {
    await page.getByRole("button", { name: "Export" }).click();
    await page.getByRole("radio", { name: "promptfoo" }).check();
    await expect(page.getByRole("dialog", { name: "Export" })).toContainText("Input files are left out");
    expect(
      parse(await download(page.getByRole("link", { name: "Download promptfooconfig" }))).tests,
    ).toHaveLength(2);
    await page.keyboard.press("Escape");

    const file = join(folder, "evals", "cases.yaml");
    await mkdir(join(folder, "evals"));
    await writeFile(file, "cases: [");
    expect(await cli("export", "--out", "evals")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("evals/cases.yaml:"),
    });
    await writeFile(file, "# Ours\ncases:\n- prompt: Mine\n  expected_skills: pdf-forms\n");
    await cli("export", "--out", "evals");
    const text = await readFile(file, "utf8");
    expect([text.split("\n")[0], ...parse(text).cases.map(({ prompt }) => prompt)]).toEqual([
      "# Ours",
      "Mine",
      PROMPT,
      "Flatten it",
    ]);
    expect((await cli("import", file)).stdout).toBe("1 case added, 0 updated, 2 unchanged.\n");
  });

  const { items: cases } = await server.get("/api/v1/cases");
  const latest = page.getByRole("region", { name: "Latest run" });

  await test.step("cases that failed and then passed are fixed, and an error is no 0%", async () => {
    await server.post("/api/v1/eval-runs", runOf("before", 1, cases, []));
    await server.post("/api/v1/eval-runs", runOf("mended", 2, cases, ["pdf-forms"]));
    await server.post("/api/v1/eval-runs", runOf("no-key", 3, cases, "error"));
    await page.reload();
    await expect(latest.getByRole("heading")).toContainText("The agent gave no result");
    await expect(latest.getByRole("group", { name: "Recall" })).toContainText("100%");
    await expect(page.getByRole("button", { name: "Fixed 3" })).toBeVisible();
  });

  await test.step("an edit's victims are named, and lead to their attempts", async () => {
    const greedy = runOf("greedy", 4, cases, ["pdf-merge"], "b");
    await server.post("/api/v1/eval-runs", { ...greedy, regressed: true });
    await server.postEvents({ type: "skill.loaded", skill: "pdf-merge" });
    await page.goto("/");
    await page.getByRole("link", { name: /^The last eval run regressed/ }).click();
    await latest.getByRole("link", { name: "What changed" }).click();
    await expect(page.getByRole("list", { name: "Victims" })).toContainText(
      /pdf-merge now takes 3 of pdf-forms/,
    );
    await expect(page.getByRole("link", { name: "pdf-merge description edited" })).toBeVisible();
    await page.getByRole("link", { name: "Open the later run" }).click();
    await expect(page.locator("#cases summary")).toContainText(Array(3).fill("Regressed"));
    await page.getByRole("link", { name: "3 attempts: needed pdf-forms, loaded pdf-merge" }).click();
    await page.getByText("Flatten it").click();
    await expect(page.getByRole("link", { name: "pdf-forms missed" })).toBeVisible();
  });

  await test.step("a removal is undone", async () => {
    await page.goto("/evals?tag=legal");
    await page.getByRole("button", { name: "Remove this case" }).click();
    await expect(page.getByText("No case matches")).toBeVisible();
    await page.getByRole("button", { name: "Undo" }).click();
    await expect(page.getByRole("row", { name: /合同/ })).toContainText("1 check · 1 file");
  });

  await test.step("a failing case stays above a newer one, whose removal leaves the focus on its neighbour", async () => {
    await server.post("/api/v1/cases", { prompt: "The newest", expected_skills: ["pdf-forms"] });
    await page.goto("/evals");
    const rows = page.getByRole("table", { name: "Cases" }).locator("tbody > tr");
    await expect(rows).toContainText([/Failing/, /The newest/]);
    await page.getByRole("button", { name: "Remove this case: The newest" }).press("Enter");
    await expect(rows).toHaveCount(3);
    await expect(rows.locator("a:focus")).toHaveCount(1);
  });
});

test("names that were only typed are warned of after saving, all in one place", async ({ page, server }) => {
  await server.postEvents({ type: "skills.listed", skills: ["pdf-forms"] });
  await page.goto("/evals/new?expected=pdf-froms");
  await page.getByLabel("Prompt").fill("Fill in the form");
  await page.getByLabel("Must not load", { exact: true }).fill("zebra");
  await page.getByRole("button", { name: "Add the case" }).click();
  const warning = page.getByRole("listitem").filter({ hasText: "The case names 2 unknown skills" });
  await expect(warning).toContainText(/pdf-froms may be pdf-forms\s*zebra/);
  await warning.getByRole("button", { name: "Close" }).click();
  await expect(warning).toBeHidden();
});
