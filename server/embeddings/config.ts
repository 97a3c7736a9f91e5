export interface EmbeddingsOptions {
  embeddingsUrl?: string;
  embeddingsModel?: string;
  embeddingsKey?: string;
}

export interface EmbeddingsConfig {
  url: string;
  model: string;
  key?: string;
}

/** No message repeats a value, since a key may have been given in the wrong place. */
export function readEmbeddingsConfig(options: EmbeddingsOptions): EmbeddingsConfig | undefined {
  const [address, model, key] = [options.embeddingsUrl, options.embeddingsModel, options.embeddingsKey].map(
    (value) => value?.trim() || undefined,
  );
  if (!address && !model) return undefined;
  if (!address || !model) {
    const lacking = address ? "model" : "url";
    throw new Error(
      `Embeddings need an address and a model: give --embeddings-${lacking} or SKILLWATCH_EMBEDDINGS_${lacking.toUpperCase()}.`,
    );
  }
  if (key && !/^[!-~]+$/.test(key))
    throw new Error("The embeddings key holds a space or a character that is not ASCII. Give the key alone.");
  return { url: endpointAt(address), model, key };
}

/** Takes the host alone, the base address that OpenAI's clients take, or the whole address. */
function endpointAt(address: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new Error(
      "The embeddings address must look like http://127.0.0.1:11434/v1. A key goes in SKILLWATCH_EMBEDDINGS_KEY.",
    );
  }
  const path = url.pathname.replace(/\/+$/, "") || "/v1";
  url.pathname = path.endsWith("/embeddings") ? path : `${path}/embeddings`;
  return url.href;
}
