import { asText, attempt } from "./host-values";
import type { ClientOptions } from "./types";

const DEFAULT_URL = "http://127.0.0.1:4747";

export interface Endpoint {
  /** With no slash at its end. */
  url: string;
  headers: Record<string, string>;
}

/** The server to talk to, or why there is none. The reason quotes neither value: both can hold a secret. */
export function findEndpoint({ url, key }: Pick<ClientOptions, "url" | "key">): Endpoint | string {
  const address = attempt(() => new URL(url || asText(process.env.SKILLWATCH_URL) || DEFAULT_URL));
  if (!address || !["http:", "https:"].includes(address.protocol)) {
    return `The url option, or SKILLWATCH_URL, must be an address such as ${DEFAULT_URL}.`;
  }
  if (address.username || address.password) {
    return "The server's address holds a user or a password: give a key as the key option, or SKILLWATCH_KEY.";
  }
  const secret = (asText(key) ?? asText(process.env.SKILLWATCH_KEY))?.trim();
  if (secret && !/^[!-~]+$/.test(secret)) {
    return "The key option, or SKILLWATCH_KEY, holds a space or another character that no key has.";
  }
  return {
    url: address.origin + address.pathname.replace(/\/+$/, ""),
    headers: { "content-type": "application/json", ...(secret && { authorization: `Bearer ${secret}` }) },
  };
}
