import { utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { collectorFolder } from "./profile";
import { COOL_DOWN_MS, drawQuestion, parseVerdict } from "./question";
import { openStation } from "./testing/station";

test("the question is drawn at the rate, and not again until the cool-down is over", async () => {
  const { home, profile } = await openStation({ ask_rate: 0.25 });
  const draw = (lot: number) => drawQuestion(profile, "/rate", () => lot);
  expect(draw(0.25)).toBeUndefined();
  expect(draw(0.24)).toContain("sends this task's prompt and answer");
  expect(draw(0)).toBeUndefined();
  const earlier = new Date(Date.now() - COOL_DOWN_MS - 1_000);
  utimesSync(join(collectorFolder(home), "last-question"), earlier, earlier);
  expect(draw(0)).toBeDefined();
});

test.each([
  [undefined, '"skillwatch rate good"'],
  ["node /src/skillwatch.mjs", '"node /src/skillwatch.mjs rate good"'],
])("the question names the command that ran connect: %s", async (command, answer) => {
  const { profile } = await openStation({ ask_rate: 1, command });
  expect(drawQuestion(profile)).toContain(answer);
});

test("at a rate of 0 nobody is asked", async () => {
  expect(drawQuestion((await openStation({ ask_rate: 0 })).profile, "/rate", () => 0)).toBeUndefined();
});

test.each([
  [" GOOD ", { rating: "good" }],
  ["bad used the wrong\ntemplate", { rating: "bad", comment: "used the wrong\ntemplate" }],
  ["Bad: too slow", { rating: "bad", comment: "too slow" }],
  ["bad - not good", { rating: "bad", comment: "not good" }],
  ["badly", undefined],
  ["not good", undefined],
  ["1", undefined],
  ["", undefined],
])("%j reads as %j", (words, verdict) => expect(parseVerdict(words)).toEqual(verdict));
