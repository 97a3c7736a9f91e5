import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { writeJson } from "../files";
import { configFile, DEFAULTS, personalFolder } from "../profile";
import { segmentsOf } from "../spool";

export function emptyHome(): string {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "skillwatch-home-")));
  onTestFinished(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
  return home;
}

/** A server that answers events as told, and at first is down: it hangs up. */
export async function openSink() {
  const sink = { url: "", events: [], keys: [], status: 0, rejected: [] };
  const server = createServer(async (request, response) => {
    if (!sink.status) return request.socket.end("down");
    const body = await json(request);
    sink.keys.push(request.headers.authorization);
    if (sink.status === 200 && Array.isArray(body)) sink.events.push(...body);
    response.writeHead(sink.status).end(JSON.stringify({ accepted: body.length, rejected: sink.rejected }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  sink.url = `http://127.0.0.1:${server.address().port}`;
  return sink;
}

export async function openStation(settings = {}) {
  const [home, sink] = [emptyHome(), await openSink()];
  const config = { ...DEFAULTS, url: sink.url, user: "dev", ...settings };
  const profile = { folder: personalFolder(home), config };
  writeJson(configFile(profile.folder), config);
  return { home, sink, profile, station: { profile, agent: "claude-code" } };
}

export const spooled = (profile, ...kinds: string[]) =>
  segmentsOf(profile)
    .filter(({ kind }) => kinds.includes(kind))
    .flatMap(({ path }) => readFileSync(path, "utf8").trim().split("\n"))
    .map((line) => JSON.parse(line));

export const everythingIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((name) => join(folder, name))
    .map((path) => (statSync(path).isFile() ? readFileSync(path, "utf8") : ""))
    .join("\n");
