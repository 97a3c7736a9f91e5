import { join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { openClaudeCode } from "./agents/claude-code";
import { loadSkill, say } from "./agents/scripted-model";
import { goTo, settled, watchForNoise } from "./pages/testing/page-checks";
import { expect, runCli, startServer, test } from "./support";
import { freePort, startNginx } from "./support/nginx";

const SKILL = "invoices";
const PASSWORD = "a long enough password";

async function createAccount(page: Page, link: string, name: string, email?: string) {
  await page.goto(link);
  if (email) await page.getByLabel("Email").fill(email);
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Password").fill(PASSWORD);
  await page.getByRole("button", { name: "Create the account" }).click();
}

const shownOnce = (page: Page) => page.getByRole("status").locator("code").first().innerText();

const expectAccessible = async (page: Page) =>
  expect((await new AxeBuilder({ page }).setLegacyMode().analyze()).violations).toEqual([]);

test.use({ ignoreHTTPSErrors: true });

test("behind nginx: the first admin invites a viewer and makes a key, and a collector sends with it", async ({
  page,
  folder,
}) => {
  const nginx = process.env.NGINX_PATH;
  test.skip(!nginx, "nginx is not installed");
  test.slow();
  const claude = await openClaudeCode({ [SKILL]: { description: "Drafts invoices.", body: "Draft it." } });
  const [port, data] = [await freePort(), join(folder, "data")];
  const url = `https://localhost:${port}`;
  const server = await startServer(["serve", "--data", data, "--public-url", url]);
  const proxy = startNginx(nginx, folder, port, server.url);
  const noise = watchForNoise(page, url);
  try {
    await expect(() => page.request.get(`${url}/api/health`)).toPass();
    await createAccount(page, server.setupUrl, "The admin", "admin@example.com");
    await page.getByRole("form", { name: "Make a key" }).getByLabel("Name").fill("Laptops");
    await page.keyboard.press("Enter");
    const key = await shownOnce(page);
    await expectAccessible(page);
    await page.getByRole("link", { name: "People" }).click();
    await page.getByLabel("Email").fill("viewer@example.com");
    await page.keyboard.press("Enter");
    const invitation = await shownOnce(page);
    await expectAccessible(page);

    const env = { NODE_EXTRA_CA_CERTS: proxy.certificate };
    const connect = (...args: string[]) =>
      runCli(["connect", "claude-code", "--yes", "--url", url, ...args], { home: claude.home, env });
    const keyless = await connect();
    expect(keyless.stdout + keyless.stderr).toContain("needs a key");
    expect(await connect("--key", key)).toMatchObject({ code: 0 });
    Object.assign(claude.environment, env);
    await claude.run([{ prompt: "Bill the bakery", replies: [loadSkill(SKILL), say("Done.")] }]);
    await expect
      .poll(async () => (await (await page.request.get(`${url}/api/v1/summary`)).json()).loads)
      .toBe(1);

    await page.getByRole("link", { name: "Keys" }).click();
    await expect(page.getByRole("row", { name: /Laptops/ }).locator("time")).toHaveCount(2);
    await expect(page.getByText(key)).toHaveCount(0);
    expect(noise).toEqual([]);
    await page.getByRole("button", { name: "Account of The admin" }).click();
    await page.getByRole("button", { name: "Sign out" }).click();
    await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
    // A refresh that was under way as the session ended is rightly refused.
    expect(noise.splice(0).filter((line) => !line.includes("401"))).toEqual([]);
    await expectAccessible(page);

    await createAccount(page, invitation, "A viewer");
    await expect(page.getByRole("heading", { name: "Overview" })).toBeVisible();
    await settled(page);
    await goTo(page, "Skills");
    await page.getByRole("link", { name: SKILL, exact: true }).click();
    await expect(page.getByRole("heading", { name: SKILL })).toBeVisible();
    await settled(page);
    await expect(page.getByRole("link", { name: /^(Tasks|Feedback|Settings)$/ })).toHaveCount(0);
    await page.getByRole("link", { name: "Copies and names" }).click();
    await expect(page.getByText("Only reviewers and admins can merge skills.")).toBeVisible();
    await goTo(page, "Canaries");
    await expect(page.getByLabel("Tolerable loss")).toBeDisabled();
    await page.goto(`${url}/feedback`);
    await expect(page.getByText("This page is for reviewers and admins")).toBeVisible();
    expect(noise).toEqual([]);
    expect((await page.request.get(`${url}/api/v1/tasks`)).status()).toBe(403);

    const reset = await runCli([
      "admin",
      "reset",
      "viewer@example.com",
      "--data",
      data,
      "--public-url",
      url,
      "--json",
    ]);
    await page.goto(JSON.parse(reset.stdout).url);
    await page.getByLabel("Password", { exact: true }).fill("another long password");
    await page.keyboard.press("Enter");
    await goTo(page, "Settings");
    await page.getByRole("link", { name: "Audit log" }).click();
    await expect(page.getByRole("row", { name: /resets an admin.*command line/ })).toBeVisible();
  } finally {
    await claude.close();
    await proxy.stop();
    const { stderr } = await server.stop();
    for (const line of stderr.trim().split("\n")) expect(JSON.parse(line)).toHaveProperty("level", "info");
  }
});
