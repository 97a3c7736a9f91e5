import { expect, test } from "vitest";
import { versionHash, versionOfSkillFile } from "./version-hash";

test("a version ignores front matter, line ends and a byte order mark, but not the words", () => {
  const version = versionHash("# Title\n\nBe brief.\n");
  expect(versionOfSkillFile("\uFEFF---\r\nname: a\r\n---\r\n\r\n# Title\r\n\r\nBe brief.")).toBe(version);
  expect(versionOfSkillFile("---\n---\n# Title\n\nBe brief.")).toBe(version);
  expect(versionOfSkillFile("# Title\n\nBe brief!")).not.toBe(version);
});

test("the hash is fixed, since stored versions depend on it", () => {
  expect(versionHash("abc")).toBe("ba7816bf8f01");
});
