import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { sidewaysScroll, watchForNoise } from "./pages/testing/page-checks";
import { expect, test } from "./support";

const COMMENT = `</textarea><img src=x> & "quotes"\n${"long".repeat(40)}`;

const heading = (page: Page) => page.getByRole("heading", { level: 1 });

async function answer(page: Page, choice: string, comment?: string) {
  await page.getByRole("radio", { name: choice }).check();
  if (comment) await page.getByLabel("Comment").fill(comment);
  await page.getByRole("button", { name: "Send" }).click();
}

test("with scripts off, a user rates a task, reloads and revises", async ({ browser, server }) => {
  const { url } = await server.post("/api/v1/rating-links", { task_id: "t" });
  await server.postEvents({ type: "task.started", task_id: "t", prompt: "A private request" });
  const stored = async () => (await server.get("/api/v1/feedback")).items;
  const page = await browser.newPage({ javaScriptEnabled: false });
  const noise = watchForNoise(page, server.url);

  await page.goto(url);
  await page.getByRole("button", { name: "Send" }).click();
  await expect(heading(page)).toHaveText("Did the result do the job?");
  expect(await page.content()).not.toContain("private request");
  expect(await stored()).toEqual([]);

  await answer(page, "No, bad", COMMENT);
  await expect(page.getByRole("blockquote")).toHaveText(COMMENT);
  await page.reload();
  await expect(heading(page)).toHaveText("Thank you");
  expect(await stored()).toMatchObject([{ rating: "bad", comment: COMMENT, prompt: "A private request" }]);

  await page.getByText("Change your answer").click();
  await expect(page.getByLabel("Comment")).toHaveValue(COMMENT);
  await answer(page, "Yes, good");
  await expect(page.getByText("You rated the result good")).toBeVisible();
  expect((await server.get("/api/v1/tasks/t")).rating).toBe("good");
  expect(noise).toEqual([]);
  await page.close();
});

test("its pages are styled and accessible, light and dark, wide and narrow", async ({ page, server }) => {
  const { url } = await server.post("/api/v1/rating-links", { task_id: "t" });

  async function check() {
    for (const [colorScheme, width, canvas] of [
      ["light", 1440, "rgb(249, 249, 251)"],
      ["dark", 390, "rgb(13, 14, 17)"],
    ] as const) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 844 });
      await expect(page.locator("body")).toHaveCSS("background-color", canvas);
      expect(await sidewaysScroll(page)).toBe(0);
      expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    }
  }

  await page.goto(url);
  await check();
  await answer(page, "No, bad", COMMENT);
  await page.getByText("Change your answer").click();
  await check();
  await page.goto(url.slice(0, -3));
  await expect(heading(page)).toHaveText("This link doesn’t work");
  await check();
});
