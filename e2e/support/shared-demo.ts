import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { type Api, apiAt, type Server, startServer } from "./server";

/**
 * Workers are separate processes, so they ask the runner for the demo's address.
 * The first to ask starts it, and a run that needs no demo pays nothing. Answers a function that stops it.
 */
export async function offerSharedDemo(): Promise<() => Promise<void>> {
  let demo: Promise<Server> | undefined;
  const starter = createServer((_request, response) => {
    demo ??= startServer(["demo"]);
    demo.then(
      ({ url }) => response.end(url),
      (error) => response.writeHead(500).end(String(error)),
    );
  });
  await once(starter.listen(0, "127.0.0.1"), "listening");
  process.env.E2E_DEMO_STARTER = `http://127.0.0.1:${(starter.address() as AddressInfo).port}`;

  return async () => {
    starter.close();
    await (await demo?.catch(() => undefined))?.stop();
  };
}

export async function sharedDemo(): Promise<Api> {
  const response = await fetch(String(process.env.E2E_DEMO_STARTER));
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return apiAt(text);
}
