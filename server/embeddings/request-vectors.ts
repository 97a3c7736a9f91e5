import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { EmbeddingsConfig } from "./config";

/** Its message is ours alone, and fit to show: an endpoint's own words can repeat the key. */
export class EndpointTrouble extends Error {
  constructor(what: string) {
    super(`the embeddings endpoint ${what}`);
  }
}

/** A full batch of the widest models' vectors takes about 3 MB. */
const ANSWER_BYTES = 16 * 1024 * 1024;
/** Two or three texts may differ only in what a model ignores, such as letter case. */
const SAME_BY_CHANCE = 3;

const answer = z.object({
  data: z.array(z.object({ index: z.int().optional(), embedding: z.array(z.number()) })),
});

const HINTS: Record<number, string> = {
  400: "check that the model makes embeddings",
  401: "check the key",
  403: "check the key",
  404: "check the address and the model's name",
  429: "over its rate limit or quota",
  501: "check that the model makes embeddings; llama.cpp needs --embeddings",
};

/** One vector of length 1 for each of some different texts, by OpenAI's POST /v1/embeddings. */
export async function requestVectors(
  { url, model, key }: EmbeddingsConfig,
  input: string[],
  signal: AbortSignal,
): Promise<Float32Array[]> {
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
      body: JSON.stringify({ model, input, encoding_format: "float" }),
      // The texts go to the configured address and to no other.
      redirect: "manual",
      signal,
    });
    if (response.ok) return readVectors(await readJson(response), input.length);
    await response.body?.cancel();
    const hint = HINTS[response.status];
    throw new EndpointTrouble(`answered ${response.status}${hint ? ` (${hint})` : ""}`);
  } catch (error) {
    if (error instanceof EndpointTrouble) throw error;
    if (signal.aborted) throw new EndpointTrouble("did not answer in time");
    const code = (error as { cause?: NodeJS.ErrnoException }).cause?.code;
    throw new EndpointTrouble(`could not be reached${code ? ` (${code})` : ""}`);
  }
}

async function readJson({ body }: Response): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  const reader = body?.getReader();
  let bytes = 0;
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    chunks.push(chunk.value);
    bytes += chunk.value.length;
    if (bytes <= ANSWER_BYTES) continue;
    await reader?.cancel();
    throw new EndpointTrouble("sent too large an answer");
  }
  try {
    return JSON.parse(Buffer.concat(chunks).toString());
  } catch {
    throw new EndpointTrouble("did not answer in JSON");
  }
}

function readVectors(json: unknown, count: number): Float32Array[] {
  const data = answer.safeParse(json).data?.data;
  if (!data) throw new EndpointTrouble("did not answer in OpenAI's format");
  const byIndex = new Map(data.map(({ index, embedding }, place) => [index ?? place, embedding]));
  const rows = Array.from({ length: count }, (_, index) => byIndex.get(index));
  if (data.length !== count || !rows.every((row) => row !== undefined))
    throw new EndpointTrouble("did not send one vector for each text");
  if (rows.some((row) => row.length !== rows[0]?.length))
    throw new EndpointTrouble("sent vectors of different sizes");
  if (count > SAME_BY_CHANCE && rows.every((row) => isDeepStrictEqual(row, rows[0])))
    throw new EndpointTrouble("sent the same vector for every text");
  return rows.map(unitVector);
}

function unitVector(values: number[]): Float32Array {
  const length = Math.sqrt(values.reduce((sum, value) => sum + value * value, 0));
  if (values.length < 2 || length === 0 || !Number.isFinite(length))
    throw new EndpointTrouble("sent a vector that has no direction");
  return new Float32Array(values.map((value) => value / length));
}
