import { expect, test } from "vitest";
import { estimateTokens } from "./token-estimate";

test("four Latin letters, two Cyrillic ones or one Chinese character make a token", () => {
  expect(["", "abcdefgh", "привет", "处理表单"].map(estimateTokens)).toEqual([0, 2, 3, 4]);
});
