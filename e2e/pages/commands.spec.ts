import { AxeBuilder } from "@axe-core/playwright";
import { expect, demoTest as test } from "../support";
import { settled, watchForNoise } from "./testing/page-checks";

test("the command menu goes anywhere, and the sheet lists the page's keys", async ({ page, demo }) => {
  const noise = watchForNoise(page, demo.url);
  const menu = page.getByRole("dialog", { name: "Command menu" });
  const sheet = page.getByRole("dialog", { name: "Keyboard shortcuts" });
  const expectAccessible = async () =>
    expect(
      (await new AxeBuilder({ page }).include("[role=dialog]").setLegacyMode().analyze()).violations,
    ).toEqual([]);
  async function choose(typed: string, option: string) {
    await page.keyboard.press("Control+k");
    await menu.getByRole("combobox").fill(typed);
    await expect(menu.getByRole("option", { selected: true })).toContainText(option);
    await page.keyboard.press("Enter");
    await expect(menu).toBeHidden();
  }

  await page.goto("/try");
  await settled(page);
  await choose("7 days", "Last 7 days");
  await choose("SOAP-C", "soap-client");
  await expect(page).toHaveURL("/skills/soap-client?range=7d");
  await choose("dark", "Dark");
  await expect(page.locator("html")).toHaveClass("dark");

  const [{ task_id, session_id }] = (await demo.get("/api/v1/tasks?limit=1")).items;
  await choose(session_id, "Session");
  await expect(page).toHaveURL(`/tasks?session_id=${session_id}`);
  await choose("refused apply", "Search prompts and replies");
  await expect(page.getByRole("searchbox")).toHaveValue("refused apply");
  await choose(task_id, task_id);
  await expect(page.getByRole("region", { name: "Timeline" })).toBeVisible();

  await page.getByRole("button", { name: "Go to…" }).click();
  await expectAccessible();
  await page.keyboard.press("ArrowDown");
  await expect(menu.getByRole("option", { selected: true })).toHaveText("Skills");
  await menu.getByRole("option", { name: "Prune" }).click();
  const selected = page.getByRole("region", { name: "Selected skill" }).getByRole("heading", { level: 2 });
  const first = await selected.innerText();
  await page.keyboard.press("?");
  await expect(sheet.getByRole("region", { name: "Decide" })).toContainText("Snooze a weekS");
  await expectAccessible();
  await page.keyboard.press("j");
  await page.keyboard.press("Escape");
  await expect(selected).toHaveText(first);

  await choose("lint", "Findings");
  await expect(page.getByRole("heading", { name: "Findings" })).toBeVisible();
  const opener = page.getByRole("button", { name: "Keyboard shortcuts" });
  await opener.click();
  await expect(sheet.getByRole("heading", { level: 3 })).toHaveText(["Everywhere"]);
  await sheet.getByRole("button", { name: "Close" }).click();
  await expect(opener).toBeFocused();
  expect(noise).toEqual([]);
});
