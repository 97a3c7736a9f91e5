import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { versionHash } from "@/core/version-hash";
import { findVersion, versionAt, versionsOf } from "./file-versions";
import { scanFolders } from "./scan-folders";

const HEAD = "---\nname: deploy\ndescription: Use when the user asks to deploy the shop.\n---\n";

function openRepository() {
  const root = mkdtempSync(join(tmpdir(), "skillwatch-versions-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const env = { PATH: process.env.PATH, HOME: root };
  const on = (day: number) => Object.assign(env, { GIT_COMMITTER_DATE: `2026-03-0${day}T12:00:00Z` });
  const git = (...words: string[]) =>
    execFileSync("git", ["-c", "user.name=dev", "-c", "user.email=dev@example.com", ...words], {
      cwd: root,
      env,
    });
  git("init", "-qb", "main");
  const write = (folder: string, text: string | Buffer) => {
    mkdirSync(join(root, folder), { recursive: true });
    writeFileSync(join(root, folder, "SKILL.md"), text);
  };
  const commit = (subject: string) => git("add", "-A") && git("commit", "-qm", subject);
  return { root, git, write, commit, on };
}

test("a version is found under a former name, on a branch and in a merge, with the commit that made it", () => {
  const { root, git, write, commit } = openRepository();
  const body = (first: string, last: string) => `${first}\n1\n2\n3\n4\n${last}\n`;
  write("ship", HEAD + body("Go.", "End."));
  commit("First");
  git("mv", "ship", "部署 [1]");
  commit("Rename");
  git("checkout", "-qb", "side");
  write("部署 [1]", HEAD + body("Never on Fridays.", "End."));
  commit("Forbid Fridays");
  git("checkout", "-q", "main");
  write("部署 [1]", HEAD + body("Go.", "Report."));
  commit("Report");
  git("merge", "-q", "side", "-m", "Merge");
  write("部署 [1]", `${HEAD}Draft.\n`);
  symlinkSync(join(root, "部署 [1]"), join(root, "link"));

  const subjects = Object.fromEntries(
    versionsOf(join(root, "link")).map(({ version, commit, on_disk }) => [
      version,
      [commit?.subject, on_disk],
    ]),
  );
  expect(subjects).toEqual({
    [versionHash("Draft.")]: [undefined, true],
    [versionHash(body("Never on Fridays.", "Report."))]: ["Merge", false],
    [versionHash(body("Never on Fridays.", "End."))]: ["Forbid Fridays", false],
    [versionHash(body("Go.", "Report."))]: ["Report", false],
    [versionHash(body("Go.", "End."))]: ["First", false],
  });
  expect(() => findVersion(join(root, "link"), "v2")).toThrow(/5 versions here, and v2 is not among them/);
  expect(() => findVersion(join(root, "link"), "")).toThrow(/Several versions/);
});

test("by time, a branch's text counts from its merge, and an unmerged one never", () => {
  const { root, git, write, commit, on } = openRepository();
  const edit = (day: number, body: string) => {
    on(day);
    write("deploy", HEAD + body);
    commit(body);
  };
  edit(1, "First.");
  git("checkout", "-qb", "merged");
  edit(2, "Merged.");
  git("checkout", "-qb", "draft");
  edit(3, "Draft.");
  git("checkout", "-q", "main");
  on(5);
  git("merge", "-q", "--no-ff", "merged", "-m", "Merge");

  const skill = join(root, "deploy");
  const at = (day: number) => versionAt(skill, Date.UTC(2026, 2, day, 13)).text.slice(HEAD.length);
  expect([1, 4, 5].map(at)).toEqual(["First.", "First.", "Merged."]);
  expect(() => at(0)).toThrow(/no commit .* by then/);
  const [draft, ...others] = versionsOf(skill).filter(({ on_branch }) => !on_branch);
  expect([draft.commit.subject, others]).toEqual(["Draft.", []]);
  expect(findVersion(skill, draft.commit.id.slice(0, 7))).toEqual(draft);
});

const TEXT = `${HEAD}\nNever on Fridays.  \n`;

test.each([
  ["plainly", TEXT],
  ["with a BOM and CRLF", `\uFEFF${TEXT.replaceAll("\n", "\r\n")}`],
  ["as UTF-16", Buffer.from(`\uFEFF${TEXT}`, "utf16le")],
])("a skill saved %s has the scan's version, also once it is deleted", (_, saved) => {
  const { root, write, commit } = openRepository();
  write("deploy", saved);
  commit("Add");
  const { version } = scanFolders([root])[0].skills[0];
  rmSync(join(root, "deploy"), { recursive: true });
  commit("Retire");
  const found = findVersion(join(root, "deploy"), version.slice(0, 6).toUpperCase());
  expect(found).toMatchObject({ version, text: TEXT, on_disk: false, commit: { subject: "Add" } });
  expect(() => versionsOf(join(root, "other"))).toThrow(/not on disk, nor in git/);
});
