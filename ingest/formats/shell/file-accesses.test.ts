import { expect, test } from "vitest";
import { readCommandLine } from "./file-accesses";

test("a folder that grows with every cd becomes unknown, not endless", () => {
  const line = `a=x/y;${"a=$a/$a;".repeat(9)}${"cd $a;".repeat(400)}./run.sh`;
  const [{ path }] = readCommandLine(line, { PWD: "/work" }).accesses;
  expect(path.length).toBeLessThan(4_200);
});

test("in a line too long to follow, no script is blamed for the exit code", () => {
  const decides = (others: number) =>
    readCommandLine(`./run.sh${" && true".repeat(others)}`, { PWD: "/work" }).accesses[0].decidesExit;
  expect([decides(499), decides(500)]).toEqual([true, false]);
});
