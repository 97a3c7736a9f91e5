import { expect, test } from "vitest";
import { readEmbeddingsConfig } from "./config";

const read = (embeddingsUrl?: string, embeddingsModel?: string, embeddingsKey?: string) =>
  readEmbeddingsConfig({ embeddingsUrl, embeddingsModel, embeddingsKey });

test.each([
  ["http://127.0.0.1:1", "http://127.0.0.1:1/v1/embeddings"],
  [" http://127.0.0.1:1/v1/\r\n", "http://127.0.0.1:1/v1/embeddings"],
  [
    "http://127.0.0.1:1/proxy/v1/embeddings?api-version=2",
    "http://127.0.0.1:1/proxy/v1/embeddings?api-version=2",
  ],
])("%j means %s", (address, url) => {
  expect(read(address, "m", "key\r\n")).toEqual({ url, model: "m", key: "key" });
});

test("empty settings are no settings", () => {
  expect(read("", " ", "key")).toBeUndefined();
});

test.each([
  [["http://127.0.0.1:1"], "--embeddings-model"],
  [[undefined, "m"], "--embeddings-url"],
  [["localhost:1", "m"], "must look like"],
  [["http://me:hunter2@127.0.0.1:1", "m"], "A key goes in"],
  [["http://127.0.0.1:1", "m", "Bearer hunter2"], "Give the key alone"],
])("%j is refused with the cause, and without the key", (settings, cause) => {
  expect(() => read(...settings)).toThrow(cause);
  expect(() => read(...settings)).not.toThrow("hunter2");
});
