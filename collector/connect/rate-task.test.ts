import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { AGENTS } from "../agents";
import { post } from "../hook/inbox";
import { openStation } from "../hook/testing/station";
import { catchUp } from "./catch-up";
import { rateLocalTask } from "./rate-task";

test("the latest task is rated, also when it ended with no hook", async () => {
  const { home, sink, profile, station } = await openStation();
  sink.status = 200;
  const file = join(home, "session.jsonl");
  function work(promptId: string, timestamp: string) {
    const row = {
      sessionId: "s",
      cwd: home,
      timestamp,
      isSidechain: false,
      parentUuid: null,
      version: "2.1.358",
    };
    const answer = {
      id: `answer-${promptId}`,
      role: "assistant",
      content: [{ type: "text", text: "Done." }],
      stop_reason: "end_turn",
      usage: {},
    };
    const rows = [
      {
        ...row,
        type: "user",
        uuid: `asked-${promptId}`,
        promptId,
        message: { role: "user", content: `Do ${promptId}` },
      },
      { ...row, type: "assistant", uuid: `answered-${promptId}`, message: answer },
    ];
    appendFileSync(file, rows.map((each) => `${JSON.stringify(each)}\n`).join(""));
  }

  work("first", "2026-03-10T12:00:00Z");
  post(station, { session: "s", file, folder: home });
  await catchUp(profile, AGENTS);
  work("second", "2026-03-10T12:05:00Z");

  expect(await rateLocalTask([profile], AGENTS, { folder: home }, { rating: "bad" })).toMatchObject({
    task_id: "second",
    delivered: true,
  });
  expect(sink.events.flatMap((event) => event.prompt ?? [])).toEqual(["Do second"]);
});
