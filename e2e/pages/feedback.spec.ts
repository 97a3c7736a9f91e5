import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, runCli, emptyTest as test } from "../support";
import { download } from "./testing/page-checks";

const HOUR_MS = 3_600_000;

interface Sketch {
  prompt?: string;
  loads?: string[];
  expected?: string[];
  session?: string;
}

/** Tasks that were rated bad, in the queue's order. Each rating has its task's id, and that for its comment. */
const complaints = (sketches: Record<string, Sketch>) =>
  Object.entries(sketches).flatMap(([id, { prompt, loads = [], expected, session = `s-${id}` }], index) =>
    [
      { type: "task.started", prompt },
      { type: "skills.listed", skills: ["pdf-forms", "pdf-merge"] },
      ...loads.map((skill) => ({ type: "skill.loaded", skill, version: "v7" })),
      { type: "feedback", id, rating: "bad", comment: id, expected_skills: expected },
    ].map((event, step) => ({
      ...event,
      task_id: id,
      session_id: session,
      time: Date.now() - (index + 1) * HOUR_MS + step,
    })),
  );

test("a reviewer gets through the queue by keyboard, and every key lands on the item in view", async ({
  page,
  server,
}) => {
  const lease = { prompt: "Fill in the lease form", expected: ["pdf-forms"] };
  await server.postEvents(
    complaints({
      missed: { prompt: "Complete the tax return", expected: ["pdf-forms"] },
      accident: { prompt: "Rename a variable" },
      wrong: { prompt: "Count the pages", loads: ["pdf-merge"] },
      unsure: { prompt: "Stamp the contract", loads: ["pdf-forms", "pdf-merge"] },
      outdated: { prompt: "yes, do that", loads: ["pdf-forms"], session: "long" },
      wish: { prompt: "Sign the visa application", session: "long" },
      lease1: lease,
      taken: { prompt: "Rotate the keys" },
      lease2: lease,
      last: { prompt: "Water the plants" },
    }),
  );
  const card = page.getByRole("region", { name: "Selected feedback" });
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const labels = async () =>
    Object.fromEntries(
      (await server.get("/api/v1/feedback?limit=99")).items.flatMap(({ id, label }) =>
        label ? [[id, label]] : [],
      ),
    );
  const caseOf = async (id: string) => (await server.get(`/api/v1/triage?id=${id}`)).items[0].case;
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/triage/label", (route) => held.then(() => route.continue()));
  await page.goto("/feedback");
  await expect(card).toContainText("Complete the tax return");

  await test.step("moving on does not wait for the server, and a key for the next item cannot pass a question", async () => {
    await press("1", "7", "2", "2", "7");
    await expect(card).toContainText("Stamp the contract");
    await expect(card).toContainText(/pdf-merge\s+v7/);
    expect(await labels()).toEqual({});
    release();
    await press("y", "Enter");
    await expect
      .poll(labels)
      .toEqual({ missed: "missed", accident: "not_skills", wrong: "wrong", unsure: "wrong" });
    expect(await caseOf("unsure")).toMatchObject({ forbidden_skills: ["pdf-merge"] });
  });

  await test.step("a bad result asks for a real prompt and an expectation, and offers an example", async () => {
    await press("4");
    await expect(card).toContainText("only follows up");
    await press("ArrowUp");
    await page.keyboard.type("Uses the 2026 form, just 1 page");
    await expect(page.getByRole("region", { name: "Example to paste" })).toContainText(
      /> Sign the visa application.*Right:\s+- Uses the 2026 form/s,
    );
    await page.getByRole("button", { name: "Add a check" }).press("Enter");
    await page.keyboard.type("2026");
    await press("ControlOrMeta+Enter", "Shift+Digit6");
    await page.keyboard.type("visas");
    await press("Enter");
    await expect
      .poll(() => caseOf("outdated"))
      .toMatchObject({
        prompt: "Sign the visa application",
        checks: [
          { type: "output_contains", text: "2026" },
          { type: "rubric", text: "Uses the 2026 form, just 1 page" },
        ],
      });
  });

  await test.step("a group is labelled at once, and undone at once", async () => {
    const before = { ...(await labels()), wish: "no_skill" };
    await press("g", "1");
    await expect.poll(labels).toEqual({ ...before, lease1: "missed", lease2: "missed" });
    await press("u");
    await expect.poll(labels).toEqual(before);
    expect(await caseOf("lease2")).toBeNull();
    await press("a");
    await page.getByRole("combobox", { name: "Assign to" }).fill("docs-team");
    await press("Enter");
    await expect(page.getByRole("dialog")).toHaveCount(0);
    await expect(page.getByRole("list", { name: "Queue" })).toContainText("For docs-team");
  });

  await test.step("an item that someone else decides stays in view, and is not overwritten", async () => {
    await press("j", "j");
    await expect(card).toContainText("Rotate the keys");
    await server.post("/api/v1/feedback/taken/label", { label: "no_skill" });
    await press("a");
    await page.getByRole("combobox", { name: "Assign to" }).press("Enter");
    await expect(page.getByText("local labelled it “No skill exists”")).toBeVisible();
    await expect(card).toContainText("has left this list");
    await press("7");
    await expect(page.getByText("local labelled it “No skill exists”")).toHaveCount(2);
    await expect(card).toContainText("Water the plants");
    expect(await labels()).toMatchObject({ taken: "no_skill" });
    expect(await labels()).not.toHaveProperty("last");
  });

  await press("/");
  await page.keyboard.type("lease 1");
  await expect(page.getByRole("list", { name: "Queue" }).getByRole("listitem")).toHaveCount(1);
  await page.getByRole("link", { name: "Skills to write" }).click();
  await expect(page.getByRole("row", { name: /visas/ })).toContainText("Sign the visa application");
});

test("a spreadsheet imports on the page and by the command, and its download reads back", async ({
  page,
  server,
  folder,
}) => {
  const prompt = '=SUM(A1) "合并"\n--- {{ x }}';
  const file = join(folder, "feedback.csv");
  await writeFile(
    file,
    `\uFEFFRating\tPrompt\tDate\r\n👎\t"${prompt.replaceAll('"', '""')}"\t01/02/2024\r\n`,
    "utf16le",
  );
  await page.goto("/feedback?from=2024-02-01&to=2024-02-01");
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await page.locator("input[type=file]").setInputFiles(file);
  await page.getByRole("button", { name: "Day first" }).click();
  await expect(page.getByText("Imported 1 rating. Added 1 task")).toBeVisible();
  await expect(page.getByRole("region", { name: "Selected feedback" })).toContainText("=SUM(A1)");

  const run = (...more: string[]) => runCli(["import", file, "--url", server.url, ...more]);
  expect(await run()).toMatchObject({ code: 1, stdout: expect.stringContaining("--dates dmy or mdy") });
  expect(await run("--dates", "dmy")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("already had 1 rating"),
  });

  const own = await download(page.getByRole("link", { name: "Download feedback as CSV" }));
  const send = (body: string) =>
    fetch(`${server.url}/api/v1/triage/import`, { method: "POST", body }).then((reply) => reply.json());
  expect(await send(own)).toMatchObject({ imported: 0, duplicates: 1 });
  expect(await send(own.replaceAll("csv-", "elsewhere-"))).toMatchObject({ imported: 1 });
  expect((await server.get("/api/v1/feedback?from=2024-02-01&to=2024-02-01")).items).toMatchObject([
    { prompt },
    { prompt },
  ]);
});
