import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";
import type { Answer } from "./answer";
import type { Endpoint } from "./endpoint";
import { ignore } from "./host-values";

// A string, so that it survives whatever the host's bundler does to files and functions.
const COURIER = `
const { port, signal } = require("node:worker_threads").workerData;
port.on("message", ({ turn, url, headers, body }) => {
  const answer = (fields) => {
    port.postMessage({ turn, ...fields });
    Atomics.store(signal, 0, turn);
    Atomics.notify(signal, 0);
  };
  const fail = (error) => answer({ status: 0, text: error.code ?? error.message });
  const { request } = require(url.startsWith("https:") ? "node:https" : "node:http");
  request(url, { method: "POST", headers, agent: false }, (response) => {
    const [status, retryAfter] = [response.statusCode, response.headers["retry-after"]];
    response.setEncoding("utf8").toArray().then((text) => answer({ status, retryAfter, text: text.join("") }), fail);
  }).on("error", fail).end(body);
});`;

function startCourier() {
  const { port1: port, port2 } = new MessageChannel();
  const signal = new Int32Array(new SharedArrayBuffer(4));
  const options = { workerData: { port: port2, signal }, transferList: [port2] };
  // Without the host's flags, or its preloaded modules would run a second time.
  const env = { ...process.env, NODE_OPTIONS: "" };
  new Worker(COURIER, { ...options, eval: true, execArgv: [], env }).on("error", ignore).unref();
  return { port, signal, turn: 0 };
}

let courier: ReturnType<typeof startCourier> | undefined;

/** For the process's exit, when its event loop has stopped for good: a thread posts while this one waits. */
export function postBlocking(
  { url, headers }: Endpoint,
  path: string,
  body: string,
  deadline: number,
): Answer {
  try {
    courier ??= startCourier();
    const { port, signal } = courier;
    const turn = ++courier.turn;
    port.postMessage({ turn, url: url + path, headers, body });
    for (;;) {
      const seen = Atomics.load(signal, 0);
      const message = receiveMessageOnPort(port)?.message;
      if (message?.turn === turn) return message;
      if (performance.now() >= deadline) return { status: 0, text: "timed out" };
      if (!message) Atomics.wait(signal, 0, seen, deadline - performance.now());
    }
  } catch {
    return { status: 0, text: "this process may not start a thread" };
  }
}

export function blockUntil(time: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.max(0, time - performance.now()));
}
