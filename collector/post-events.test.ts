import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { expect, test } from "vitest";
import { postEvents } from "./post-events";

test("a busy server is tried again, a body that is too large is halved, and a stopped server is named", async () => {
  const statuses = [503, 413, 200, 200];
  const server = createServer(async (request, response) => {
    const accepted = (await json(request)).length;
    response.writeHead(statuses.shift(), { connection: "close" }).end(JSON.stringify({ accepted }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  expect(await postEvents({ url }, ["{}", "{}", "{}"])).toEqual({ accepted: 3, duplicates: 0, rejected: [] });
  expect(statuses).toEqual([]);
  await once(server.close(), "close");
  await expect(postEvents({ url }, ["{}"])).rejects.toThrow(`Cannot reach Skillwatch at ${url}`);
});
