import { randomUUID } from "node:crypto";
import { afterAll, onTestFinished } from "vitest";
import { startTestServer } from "@/server/testing/test-server";
import { createClient } from "..";
import { startGateway } from "./gateway";

const shared = await startTestServer();
afterAll(() => shared.close());

/** A client and a gateway for one test. The real server is shared, so a test reads only its own `model`. */
export async function setUp(options = {}, fault?) {
  const model = randomUUID();
  const server = { url: shared.url, model, get: (path: string) => shared.get(`${path}?model=${model}`) };
  const gateway = await startGateway(server.url, fault);
  const problems = [];
  const onProblem = (problem) => problems.push(problem);
  const client = createClient({ url: gateway.url, model, onProblem, ...options });
  onTestFinished(async () => {
    await client.close(0);
    await gateway.close();
  });
  async function read(path: string) {
    await client.flush(60_000);
    return server.get(path);
  }
  return { server, gateway, client, problems, read };
}
