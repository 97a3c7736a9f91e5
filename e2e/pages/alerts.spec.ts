import { Webhook } from "standardwebhooks";
import type { EventInput } from "@/core/events";
import { startReceiver } from "@/server/alerts/testing/receiver";
import { demoTest, expect, startServer, test } from "../support";
import { download, expectTasks } from "./testing/page-checks";

const skill = "<b>pdf</b>";
const TITLE = `${skill} has a new failure`;

const failures = Array.from(
  { length: 8 },
  (_, index): EventInput => ({
    type: "skill.failed",
    skill,
    kind: "load",
    user: `dev-${index}`,
    task_id: `t${index}`,
  }),
);

test("a local webhook receives an alert exactly once, across an outage and a restart", async ({
  page,
  folder,
}) => {
  const receiver = await startReceiver();
  const accepted = [];
  const accept = () => {
    receiver.answer = (message) => {
      accepted.push(message);
      return { status: 200 };
    };
  };
  let server = await startServer(["serve", "--data", folder]);
  try {
    await page.goto(`${server.url}/alerts?tab=webhooks`);
    await page.getByLabel("Name").fill("Pager");
    await page.getByLabel("Address").fill(receiver.url);
    await page.getByLabel("Format").selectOption("json");
    await page.getByRole("button", { name: "Add the webhook" }).click();
    const secret = await page.getByRole("code").filter({ hasText: "whsec_" }).innerText();
    const row = page.getByRole("listitem", { name: "Pager" });
    await row.getByLabel("Weekly digest").uncheck();
    await row.getByRole("button", { name: "Send a test" }).click();
    await expect(row.getByRole("status")).toHaveText("The test was delivered.");
    receiver.answer = () => ({ status: 503 });
    await row.getByRole("button", { name: "Send a test" }).click();
    await expect(row.getByRole("status")).toHaveText("The test failed. It answered 503.");
    await expect(page.getByRole("main")).not.toContainText("PRIVATE");

    await server.postEvents(failures);
    await page.getByRole("link", { name: "Incidents" }).click();
    await page.getByRole("button", { name: "Check now" }).click();
    const open = page.getByRole("region", { name: "Open alerts" });
    await expect(open.getByRole("heading", { name: TITLE })).toBeVisible();
    const delivery = async () => (await server.get("/api/v1/webhook-deliveries")).items[0];
    await expect.poll(delivery).toMatchObject({ status: "pending", error: "It answered 503." });

    await server.stop();
    accept();
    server = await startServer(["serve", "--data", folder]);
    await page.goto(`${server.url}/alerts`);
    expect(await download(open.getByRole("link", { name: /CSV/ }))).toContain("It failed for 8 of 8 users");
    await open.getByRole("link", { name: "Tasks" }).click();
    await expectTasks(page, 8);
    await expect.poll(delivery, { timeout: 40_000 }).toMatchObject({ status: "delivered" });
    expect(await server.post("/api/v1/alerts/check")).toEqual({ opened: 0, closed: 0 });
    await page.goto(`${server.url}/alerts?tab=webhooks`);
    await expect(page.getByRole("row").filter({ hasText: TITLE })).toContainText("Delivered");
    await expect(row.getByLabel("Weekly digest")).not.toBeChecked();
    expect(accepted.map(({ body, headers }) => new Webhook(secret).verify(body, headers))).toMatchObject([
      { type: "alert.opened", data: { title: TITLE } },
    ]);
  } finally {
    await server.stop();
    await receiver.close();
  }
});

demoTest(
  "the overview leads to the demo's alerts, and its canary's alert to the comparison",
  async ({ page }) => {
    await page.goto("/");
    await expect(page.getByText(/has gone quiet/)).toHaveCount(1);
    await page.getByRole("link", { name: "See the alerts" }).click();
    await page.getByLabel("Kind").selectOption("canary");
    await page.getByRole("link", { name: /of openapi-client is worse/ }).click();
    await expect(page).toHaveURL(/canaries\/compare\?skill=openapi-client/);
  },
);
