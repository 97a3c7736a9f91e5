import { AxeBuilder } from "@axe-core/playwright";
import { type Api, expect, demoTest as test } from "../support";
import { settled, sidewaysScroll, watchForNoise } from "./testing/page-checks";

async function everyPage(demo: Api) {
  const [skill] = (await demo.get("/api/v1/skills?limit=1&sort=failures")).items;
  const [task] = (await demo.get("/api/v1/tasks?limit=1&has=failure")).items;
  return [
    "/",
    "/skills",
    `/skills/${encodeURIComponent(skill.name)}`,
    "/tasks",
    `/tasks/${encodeURIComponent(task.task_id)}`,
    "/errors",
    "/prune",
    "/conflicts",
    "/context",
    "/feedback",
    "/evals",
    "/sources",
    "/findings",
    "/try",
    "/skills/ledger-rules?tab=text",
    "/skills/cloud-costs?tab=text&line=3",
    "/skills/openapi-client?tab=changes",
    "/skills/cut-release?tab=structure",
    "/skills/api-conventions?tab=copies",
  ];
}

for (const [colorScheme, width] of [
  ["light", 1440],
  ["dark", 390],
] as const) {
  test(`every page is accessible, quiet and as wide as the window: ${colorScheme}, ${width} px`, async ({
    page,
    demo,
  }) => {
    test.slow();
    const noise = watchForNoise(page, demo.url);
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    for (const path of await everyPage(demo)) {
      await page.goto(path);
      await settled(page);
      await expect(page.locator("html")).toHaveClass(colorScheme);
      await expect(page.getByText("Simulated data")).toBeVisible();
      await expect(page.getByRole("main").getByRole("alert")).toHaveCount(0);
      expect.soft(await sidewaysScroll(page), path).toBe(0);
      // Later rows repeat the first ones' markup, and would triple the time.
      const axe = new AxeBuilder({ page }).exclude("tbody > tr:nth-child(n + 9)").setLegacyMode();
      const { violations } = await axe.analyze();
      expect
        .soft(
          violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`),
          path,
        )
        .toEqual([]);
    }
    expect(noise).toEqual([]);
  });
}

test("the skip link comes first, and a chosen theme outlasts a reload", async ({ page }) => {
  await page.goto("/errors");
  await settled(page);
  await page.keyboard.press("Tab");
  await expect(page.getByRole("link", { name: "Skip to content" })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("main")).toBeFocused();

  await page.getByRole("button", { name: "Dark" }).click();
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(13, 14, 17)");
});
