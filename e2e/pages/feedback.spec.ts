import { parse } from "yaml";
import { expect, emptyTest as test } from "../support";
import { download, goTo } from "./testing/page-checks";
import { daysAgo, SMALL_TEAM } from "./testing/small-team";

const rating = (task_id: string, age: number, comment: string, more = {}) =>
  ({
    type: "feedback",
    rating: "bad",
    task_id,
    session_id: `session-${task_id}`,
    time: `${daysAgo(age)}T13:00:00Z`,
    comment,
    ...more,
  }) as const;

test.beforeEach(async ({ page, server }) => {
  await server.postEvents([
    ...SMALL_TEAM,
    rating("t1", 2, "Rated by accident"),
    rating("t2", 3, "Used the wrong template", { expected_skills: ["pdf-forms"] }),
    rating("t3", 10, "Nobody kept the prompt"),
  ]);
  await page.goto("/feedback");
  await expect(page.getByRole("region", { name: "Selected feedback" })).toContainText("Rated by accident");
});

test("feedback is edited and promoted by keyboard, and the case is in the download", async ({ page }) => {
  await page.keyboard.press("j");
  await expect(page.getByRole("textbox", { name: "Prompt" })).toHaveValue("Sign the lease");
  await page.keyboard.press("e");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("Sign the lease pdf, just as kept");
  await page.getByRole("combobox", { name: "Must not load" }).pressSequentially("release-notes");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(page.getByRole("button", { name: "Promoted 1" })).toBeVisible();

  await expect(page.getByRole("region", { name: "Selected feedback" })).toContainText(
    "Nobody kept the prompt",
  );
  await page.keyboard.press("p");
  await expect(page.getByRole("form").getByRole("alert")).toContainText("A case needs a prompt");
  await page.keyboard.type("Flatten this form");
  await page.keyboard.press("Escape");
  await page.keyboard.press("p");
  await expect(page.getByRole("button", { name: "Promoted 2" })).toBeVisible();

  await goTo(page, "Evals");
  await expect(page.getByRole("row", { name: /Sign the lease/ }).getByRole("cell")).toContainText([
    "Sign the lease pdf, just as kept",
    "pdf-forms",
    "release-notes",
  ]);
  const jsonl = await download(page.getByRole("link", { name: "Download JSONL" }));
  expect(
    jsonl
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toContainEqual(
    expect.objectContaining({
      prompt: "Sign the lease pdf, just as kept",
      expected_skills: ["pdf-forms"],
      forbidden_skills: ["release-notes"],
    }),
  );
  const yaml = parse(await download(page.getByRole("link", { name: "Download cases.yaml" })));
  expect(JSON.stringify(yaml)).toContain('"Flatten this form"');

  await page
    .getByRole("row", { name: /Flatten this form/ })
    .getByRole("button", { name: "Remove this case" })
    .click();
  await expect(page.getByRole("main").getByRole("status")).toHaveText("1 case");
  await page
    .getByRole("listitem")
    .filter({ hasText: "Case removed" })
    .getByRole("button", { name: "Undo" })
    .click();
  await expect(page.getByRole("main").getByRole("status")).toHaveText("2 cases");
});

test("quick decisions each land on their own item, and are undone in turn", async ({ page, server }) => {
  const statuses = async () =>
    (await server.get("/api/v1/feedback")).items.map((item: { status: string }) => item.status);
  await page.keyboard.press("d");
  await page.keyboard.press("p");
  await page.keyboard.press("d");
  await expect(page.getByText("Nothing left to triage")).toBeVisible();
  await expect.poll(statuses).toEqual(["dismissed", "promoted", "dismissed"]);

  await page.keyboard.press("u");
  await page.keyboard.press("u");
  await expect.poll(statuses).toEqual(["dismissed", "open", "open"]);
  await expect(page.getByRole("region", { name: "Selected feedback" })).toContainText(
    "Used the wrong template",
  );
  expect((await server.get("/api/v1/cases")).total).toBe(0);
});
