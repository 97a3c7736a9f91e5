import type { Page } from "@playwright/test";
import { versionHash } from "@/core/version-hash";
import { expect, emptyTest as test } from "../support";
import { expectTasks, goTo, headline, sidewaysScroll, watchForNoise } from "./testing/page-checks";
import { scan, skillFile } from "./testing/skill-folder";

const openTab = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "Parts of this skill" }).getByRole("link", { name }).click();

const chosenLine = (page: Page) => page.getByRole("list", { name: "Source" }).locator("[aria-current]");

const FORMS = "Fills in PDF forms. Use when the user has a tax form.";

test("a scanned skill with no traffic is in the table, and an edit shows as a version with its diff", async ({
  page,
  server,
  folder,
}) => {
  const [first, second] = [
    "# Forms\n\nUse the 2025 template.",
    "# Forms\n\nUse [the new template](gone.md).",
  ];
  await scan(server, folder, {
    ...skillFile("pdf-forms", FORMS, first),
    ...skillFile("sql-style", "Formats SQL. Use when writing a query.", "# SQL\n\nKeywords in capitals."),
  });
  await page.goto("/");
  await page.getByRole("link", { name: "See the skills" }).click();
  const rows = page.getByRole("table", { name: "Skills" }).locator("tbody > tr");
  await expect(rows).toHaveCount(2);
  await page.getByRole("searchbox").fill("TAX form");
  await expect(rows).toHaveText([`pdf-forms${FORMS}`]);

  await scan(server, folder, skillFile("pdf-forms", FORMS, second));
  await rows.getByRole("link", { name: "pdf-forms" }).click();
  const versions = page.getByRole("table", { name: "Versions" }).locator("tbody > tr");
  await expect(versions).toContainText([versionHash(second), versionHash(first)]);
  await versions.first().getByRole("link", { name: "Changes" }).click();
  await expect(page.getByRole("deletion")).toHaveText("Use the 2025 template.");
  await expect(page.getByRole("insertion")).toHaveText("Use [the new template](gone.md).");

  await page.getByLabel("From", { exact: true }).selectOption({ index: 0 });
  await expect(page.getByText("The two texts are the same")).toBeVisible();

  await goTo(page, "Findings");
  await page
    .getByRole("row")
    .filter({ hasText: "dead-link" })
    .getByRole("link", { name: "pdf-forms/SKILL.md:8" })
    .click();
  await expect(chosenLine(page)).toHaveText("8Use [the new template](gone.md).");

  await goTo(page, "Try a prompt");
  await page.getByRole("textbox", { name: "Prompt" }).fill("Tidy this query");
  await page.keyboard.press("Enter");
  const best = page.getByRole("table", { name: "Ranking" }).locator("tbody > tr").first();
  await expect(best.getByRole("cell")).toContainText(["sql-style", /\d\.\d\d/, "query"]);
});

test("markup, script and images in a SKILL.md stay inert", async ({ page, server, folder }) => {
  const script = "<script>console.error('ran')</script>";
  const body = [
    "# Title",
    script,
    `<img src="/pixel.png" onerror="console.error('ran')"> <marquee>hi</marquee>`,
    `![logo](${server.url}/pixel.png)`,
    "[one](javascript:console.error('ran')) [two](data:text/html,hi) [three](/api/v1/cases) [docs](https://example.com/docs)",
    `zero\u200bwidth ${"w".repeat(300)}`,
  ].join("\n\n");
  await scan(server, folder, skillFile("odd", "Shows <marquee>markup</marquee>. Use when testing.", body));
  const noise = watchForNoise(page, server.url);
  page.on("request", (request) => request.url().includes("pixel") && noise.push(request.url()));
  await page.setViewportSize({ width: 390, height: 844 });

  await page.goto("/skills/odd?tab=text");
  const text = page.getByRole("region", { name: "Text" });
  await expect(text.getByRole("heading", { name: "Title" })).toBeVisible();
  await expect(text).toContainText(script);
  await expect(text).toContainText("[Image: logo]");
  await expect(text.getByRole("link")).toHaveText(["docs"]);
  await expect(page.getByRole("main").locator("script, img, marquee")).toHaveCount(0);
  expect(await sidewaysScroll(page)).toBe(0);

  await text.getByRole("button", { name: "Source" }).click();
  await expect(text).toContainText("zeroU+200Bwidth");
  await text.getByRole("link", { name: "Line 8", exact: true }).click();
  await expect(page).toHaveURL(/line=8/);
  await page.reload();
  await expect(chosenLine(page)).toHaveText(`8${script}`);
  expect(await sidewaysScroll(page)).toBe(0);
  expect(noise).toEqual([]);
});

test("a refusal is found by its words, and traced to a line of the version that was loaded", async ({
  page,
  server,
  folder,
}) => {
  const then = `# Deploys\n\n${"Check the plan.\n".repeat(80)}Never deploy on a Friday.`;
  const file = (body: string) => skillFile("deploys", "Deploys. Use when shipping.", body);
  await scan(server, folder, { ...file(then), ...skillFile("edited", "Edits. Use when editing.", "Since.") });
  await server.postEvents([
    { type: "task.started", task_id: "refused", prompt: "Ship it" },
    { type: "skill.loaded", task_id: "refused", skill: "deploys", version: versionHash(then) },
    { type: "skill.loaded", task_id: "refused", skill: "unscanned" },
    { type: "skill.loaded", task_id: "refused", skill: "unversioned" },
    { type: "skill.loaded", task_id: "refused", skill: "edited", version: versionHash("Before the scan.") },
    { type: "task.ended", task_id: "refused", reply: "I cannot plan deploys on Fridays." },
    { type: "task.started", task_id: "other", prompt: "Rename it" },
  ]);
  await scan(server, folder, {
    ...file("# Deploys\n\nAny day is fine."),
    ...skillFile("unversioned", "Rolls back. Use when asked.", "Go."),
  });

  await page.goto("/tasks");
  await expectTasks(page, 2);
  await page.getByRole("searchbox").fill("/unscanned");
  await page.getByRole("button", { name: "Tasks that had it in context" }).click();
  await expectTasks(page, 1);
  await page.goto("/tasks");
  await page.getByRole("searchbox").fill("refused to deploy");
  const words = page.getByRole("group", { name: "Search for one word instead" }).getByRole("button");
  await expect(words).toHaveText(["deploy 1 task"]);
  await words.click();
  await expectTasks(page, 1);
  await expect(page.getByRole("searchbox")).toHaveValue("deploy");
  await page.getByRole("searchbox").fill("cannot");
  await expect(page).toHaveURL(/q=cannot/);
  await expectTasks(page, 1);
  await page.getByRole("link", { name: "Ship it" }).click();
  const rules = page.getByRole("region", { name: "Why did it do that?" });
  await expect(rules.getByRole("searchbox")).toHaveValue("cannot");
  await rules.getByRole("button", { name: "What they forbid" }).click();
  await expect(rules.getByRole("link", { name: /^Line/ })).toHaveText([/Never deploy/]);
  await rules.getByRole("button", { name: "Words of the reply" }).click();
  await expect(rules).toContainText("5 of 84 lines");
  await expect(rules.getByRole("link", { name: /^Line/ }).first()).toContainText("Never deploy");
  await rules.getByRole("searchbox").fill("plan");
  await expect(rules).toContainText("5 of 80 lines");
  await rules.getByRole("button", { name: "Show more lines" }).click();
  await expect(rules).toContainText("30 of 80 lines");
  await rules.getByRole("searchbox").fill("friday");
  await expect(rules).toContainText(versionHash(then));
  await expect(rules).toContainText("The very text that it loaded");
  await expect(rules).toContainText("this skill was never scanned");
  await expect(rules).toContainText(/A text scanned after this task.* versions .*unversioned\/SKILL.md/);
  await expect(rules).toContainText(
    new RegExp(` versions .*edited/SKILL.md'? ${versionHash("Before the scan.")}`),
  );
  await rules.getByRole("link", { name: "Line 88 Never deploy on a Friday." }).click();
  await expect(chosenLine(page)).toHaveText("88Never deploy on a Friday.");
  await expect(chosenLine(page)).toBeInViewport();
  await expect(page.getByText("This is an earlier text")).toBeAttached();

  await page.goto("/tasks/refused");
  await expect(rules.getByRole("code")).toHaveText([/ versions .*edited/]);
  await rules.getByRole("link", { name: "This version was never scanned" }).click();
  await expect(page.getByText("The task may have had other words")).toBeVisible();

  await page.goto("/findings");
  await expect(page.getByText("1 skill that agents had lately was never scanned: unscanned.")).toBeVisible();
  await page.goto("/skills/unscanned?tab=text");
  await expect(page.getByRole("code")).toContainText(` scan .claude/skills --url ${server.url}`);
});

test("a rename is merged into one history, and parted again", async ({ page, server }) => {
  const load = (skill: string) => ({ type: "skill.loaded", skill, version: versionHash("Same") }) as const;
  await server.postEvents([load("old-name"), load("old-name"), load("new-name")]);

  await page.goto("/skills/old-name");
  await expect(page.getByText("new-name had the same text")).toBeVisible();
  await page.getByRole("link", { name: "Merge them" }).click();
  const into = page.getByLabel("Merge into another skill");
  await into.fill("no-such-skill");
  await into.press("Enter");
  await expect(page.getByText('No skill named "no-such-skill"')).toBeVisible();

  await page.getByRole("button", { name: "Merge this skill into it" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("new-name");
  await openTab(page, "Usage");
  await expect(headline(page, "Loads")).toContainText("3 in 3 tasks");

  await openTab(page, "Copies and names");
  await page.getByRole("button", { name: "Unmerge old-name" }).click();
  await expect(page.getByText("old-name has its own history again")).toBeVisible();
  await openTab(page, "Usage");
  await expect(headline(page, "Loads")).toContainText("1 in 1 task");
});
