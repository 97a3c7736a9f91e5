import { readFile } from "node:fs/promises";
import { expect, type Locator, type Page } from "@playwright/test";

export const headline = (page: Page, name: string) => page.getByRole("group", { name, exact: true });

/** Waits for the new page, since the old one has controls of the same names. */
export async function goTo(page: Page, name: string) {
  await page.getByRole("navigation", { name: "Pages" }).getByRole("link", { name }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(name);
}

export const expectTasks = (page: Page, count: number) =>
  expect(page.getByRole("main").getByRole("status")).toHaveText(
    `${count.toLocaleString("en-US")} ${count === 1 ? "task" : "tasks"}`,
  );

export async function settled(page: Page) {
  await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
}

export async function download(link: Locator): Promise<string> {
  const [file] = await Promise.all([link.page().waitForEvent("download"), link.click()]);
  return readFile(await file.path(), "utf8");
}

export const sidewaysScroll = (page: Page) =>
  page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);

/** Collects warnings, errors and requests to any other host. */
export function watchForNoise(page: Page, origin: string): string[] {
  const noise: string[] = [];
  page.on(
    "console",
    (message) => ["warning", "error"].includes(message.type()) && noise.push(message.text()),
  );
  page.on("pageerror", (error) => noise.push(error.message));
  page.on("request", (request) => request.url().startsWith(origin) || noise.push(request.url()));
  return noise;
}
