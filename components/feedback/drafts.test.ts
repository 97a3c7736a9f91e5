import { expect, test } from "vitest";
import { firstDraft, gapOf, isReady, shortName } from "./drafts";

test("a label's button leaves a plugin's name out, unless two skills would then read alike", () => {
  const beside = ["cloud:istio", "a:review", "b:review", "docs:pdf", "pdf"];
  expect(beside.map((skill) => shortName(skill, beside))).toEqual([
    "istio",
    "a:review",
    "b:review",
    "docs:pdf",
    "pdf",
  ]);
});

test("a clash is not saved by one key, since no run could judge its case", () => {
  const pair = ["a", "b"];
  const item = {
    label: null,
    clues: { prompt: "Style it", lacking: [], accused: [], loaded: pair, in_context: pair },
  };
  const { content } = firstDraft(item, "clash");
  expect(isReady(item, "clash")).toBe(false);
  expect(gapOf("clash", content, item)?.part).toBe("expectation");
  expect(
    gapOf("clash", { ...content, checks: [{ type: "rubric", text: "One style" }] }, item),
  ).toBeUndefined();
});
