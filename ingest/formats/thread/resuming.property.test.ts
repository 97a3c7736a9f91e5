import fc from "fast-check";
import { expect, test } from "vitest";
import { eventSchema } from "@/core/events";
import { fixturesOf, readAll, recordsOf, sessionFiles, settled } from "./testing/sessions";

const FILES = ["codex", "gemini", "opencode"].flatMap((agent) => sessionFiles(fixturesOf(agent)));

function readInPieces(file: string, isCut: (index: number) => boolean) {
  const { format, records } = recordsOf(file);
  const events = [];
  let state: unknown;
  let start = 0;
  for (let end = 1; end <= records.length; end++) {
    if (end < records.length && !isCut(end)) continue;
    const piece = readAll(format, records.slice(start, end), { state, file, prompts: true });
    events.push(...piece.events);
    [state, start] = [piece.state, end];
    expect(JSON.stringify(state).length).toBeLessThan(30_000);
  }
  return settled(events);
}

test("a reader that stops and resumes at every row sends what one reading sends", () => {
  expect(FILES.length).toBeGreaterThanOrEqual(20);
  for (const file of FILES) {
    const whole = readInPieces(file, () => false);
    for (const event of whole) expect(eventSchema.safeParse(event).error, file).toBeUndefined();
    expect(
      readInPieces(file, () => true),
      file,
    ).toEqual(whole);
  }
});

test("so does one that stops anywhere", () => {
  const property = fc.property(fc.constantFrom(...FILES), fc.func(fc.boolean()), (file, isCut) => {
    expect(readInPieces(file, isCut)).toEqual(readInPieces(file, () => false));
  });
  fc.assert(property, { seed: 3, numRuns: 60 });
});

test("a row that is lost, or has any value in any field, stops no reader", () => {
  const damage = (value: unknown, choose: () => number, junk: unknown) => {
    if (choose() % 12 === 0) return junk;
    if (Array.isArray(value)) return value.map((item) => damage(item, choose, junk));
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, damage(item, choose, junk)]));
  };
  const dice = fc.infiniteStream(fc.noBias(fc.nat()));
  const property = fc.property(
    fc.constantFrom(...FILES),
    dice,
    fc.jsonValue({ maxDepth: 1 }),
    (file, rolls, junk) => {
      const { format, records } = recordsOf(file);
      const damaged = records.map((record, index) =>
        index ? damage(record, () => rolls.next().value, junk) : record,
      );
      expect(() => readAll(format, damaged, { file })).not.toThrow();
    },
  );
  fc.assert(property, { seed: 3, numRuns: 200 });
});

test("without the prompts option, no prompt, reply, command or output is sent or kept", () => {
  for (const file of FILES) {
    const { format, records } = recordsOf(file);
    const told = readAll(format, records, { file, prompts: true }).events;
    const texts = [...told.flatMap((event) => event.prompt ?? event.reply ?? []), "input not found", "cat /"];
    const sent = JSON.stringify(readAll(format, records, { file }));
    for (const text of texts) expect(sent, file).not.toContain(text);
  }
});
