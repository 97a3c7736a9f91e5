import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";

const TOPICS = [/pdf|paperwork/i, /form|blank/i, /deploy|ship/i, /周报|weekly/i];

/** One dimension for each topic, and a little of the text's length so that texts differ. Not of length 1. */
export const topicVector = (text: string) => [
  ...TOPICS.map((topic) => (topic.test(text) ? 3 : 0)),
  text.length / 1e4,
];

/** Last row first: only `index` says which text a row is for. */
export const answerOf = (vectors) => ({
  object: "list",
  data: vectors.map((embedding, index) => ({ object: "embedding", index, embedding })).reverse(),
});

/** An OpenAI-compatible endpoint on loopback. `script` returns an answer, or writes the response itself. */
export async function startEndpoint() {
  const endpoint = {
    url: "",
    requests: [],
    inputs: () => endpoint.requests.flatMap(({ body }) => body.input),
    script: undefined,
    behave(vectorOf = topicVector) {
      endpoint.script = (input) => answerOf(input.map(vectorOf));
    },
    /** Holds every answer back until the returned function is called. */
    hang() {
      const { script } = endpoint;
      let release: (value?) => void;
      const released = new Promise((resolve) => {
        release = resolve;
      });
      endpoint.script = (input) => released.then(() => script(input));
      return release;
    },
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
  const server = createServer(async (request, response) => {
    const body = JSON.parse(Buffer.concat(await request.toArray()).toString());
    endpoint.requests.push({ path: request.url, authorization: request.headers.authorization, body });
    const answer = await endpoint.script(body.input, response);
    if (!response.headersSent) response.end(JSON.stringify(answer));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  endpoint.url = `http://127.0.0.1:${server.address().port}/v1`;
  endpoint.behave();
  onTestFinished(endpoint.stop);
  return endpoint;
}
