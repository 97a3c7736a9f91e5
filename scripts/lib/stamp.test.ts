import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { whenChanged } from "./stamp.mjs";
import { projectWith } from "./testing/project";

function setUp() {
  const root = projectWith({ "core/a.ts": "1", "core/a.test.ts": "1", "dist/out.mjs": "" });
  const work = vi.fn(async () => {});
  const write = (path: string, text: string) => writeFileSync(join(root, path), text);
  return { root, work, write, build: () => whenChanged("dist", ["core", "absent"], work, root) };
}

test("work is done again after an edit or a rename, and not after a mere save or a changed test", async () => {
  const { root, work, write, build } = setUp();
  await build();
  write("core/a.ts", "1");
  write("core/a.test.ts", "2");
  await build();
  expect(work).toHaveBeenCalledTimes(1);

  write("core/a.ts", "2");
  await build();
  renameSync(join(root, "core/a.ts"), join(root, "core/b.ts"));
  await build();
  expect(work).toHaveBeenCalledTimes(3);
});

test("work that failed is done again, even once the inputs are back as they were", async () => {
  const { work, write, build } = setUp();
  await build();
  write("core/a.ts", "broken");
  work.mockRejectedValueOnce(new Error("no"));
  await expect(build()).rejects.toThrow("no");
  write("core/a.ts", "1");
  await build();
  expect(work).toHaveBeenCalledTimes(3);
});
