import { request as http } from "node:http";
import { request as https } from "node:https";
import type { Answer } from "./answer";
import type { Endpoint } from "./endpoint";

/** Node stays alive for a connection or a write in progress whatever we ask, so that part is kept short. */
const STALLED_SENDING_MS = 3_000;
const LONGEST_REQUEST_MS = 30_000;
const LONGEST_ANSWER = 4 * 1024 * 1024;

/** Never rejects. Through node:http, because waiting for fetch would keep the host alive. */
export function post({ url, headers }: Endpoint, path: string, body: string): Promise<Answer> {
  return new Promise<Answer>((resolve, reject) => {
    const send = url.startsWith("https:") ? https : http;
    const request = send(url + path, { method: "POST", headers, agent: false, timeout: STALLED_SENDING_MS });
    const giveUp = () => request.destroy(new Error("timed out"));
    const timer = setTimeout(giveUp, LONGEST_REQUEST_MS).unref();

    request.on("socket", (socket) => socket.unref());
    request.on("timeout", giveUp).on("finish", () => request.setTimeout(0));
    request.on("error", reject).on("close", () => clearTimeout(timer));
    request.on("upgrade", (_, socket) => {
      socket.destroy();
      reject(new Error("not HTTP"));
    });
    request.on("response", (response) => {
      let text = "";
      response.setEncoding("utf8").on("data", (piece: string) => {
        text += piece;
        if (text.length > LONGEST_ANSWER) request.destroy(new Error("the answer is too long"));
      });
      response.on("error", reject).on("end", () => {
        resolve({ status: response.statusCode ?? 0, text, retryAfter: response.headers["retry-after"] });
      });
    });
    request.end(body);
  }).catch((error: NodeJS.ErrnoException) => ({ status: 0, text: error.code ?? error.message }));
}
