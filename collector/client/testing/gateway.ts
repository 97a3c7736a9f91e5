import { once } from "node:events";
import { createServer } from "node:http";

/**
 * Stands in front of the real server. `fault` may answer a request itself with [status, headers, body],
 * keep "silent", or pass it on and then "lose" the reply.
 */
export async function startGateway(target: string, fault = (_request, _index: number) => undefined) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const body = Buffer.concat(await incoming.toArray()).toString();
    const request = { path: incoming.url, headers: incoming.headers, body, at: performance.now() };
    const action = fault(request, requests.push(request) - 1);
    if (action === "silent") return;
    if (Array.isArray(action)) return void response.writeHead(action[0], action[1]).end(action[2]);
    const answer = await fetch(target + request.path, { method: "POST", body });
    const text = await answer.text();
    if (action === "lose") response.destroy();
    else response.writeHead(answer.status).end(text);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    events: () =>
      requests.filter(({ path }) => path.endsWith("/events")).flatMap(({ body }) => JSON.parse(body)),
    close() {
      server.closeAllConnections();
      return once(server.close(), "close");
    },
  };
}
