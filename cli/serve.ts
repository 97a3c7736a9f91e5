import { resolve } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import type { EmbeddingsOptions } from "@/server/embeddings/config";
import { dataOption } from "./data-option";

export interface ListenOptions extends EmbeddingsOptions {
  port: number;
  host: string;
  timezone?: string;
  dev?: boolean;
  pages: boolean;
  json?: boolean;
  /** No flag sets it: the demo scans its library as of earlier days. */
  clock?: () => number;
}

interface Workspace {
  dataDir: string;
  simulated?: boolean;
  /** Runs against the listening server, before its address is printed. */
  prepare?(url: string): Promise<unknown>;
  cleanUp?(): void;
}

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("Give a number from 0 to 65535.");
}

const embeddingsOption = (part: string, help: string) =>
  new Option(`--embeddings-${part} <${part}>`, help).env(`SKILLWATCH_EMBEDDINGS_${part.toUpperCase()}`);

export const addListenOptions = (command: Command): Command =>
  command
    .addOption(
      new Option("--port <port>", "0 picks a free one")
        .env("SKILLWATCH_PORT")
        .argParser(parsePort)
        .default(4747),
    )
    .option("--host <host>", "a loopback address", "127.0.0.1")
    .addOption(
      new Option("--timezone <zone>", "the IANA zone in which days are counted; it is remembered").env(
        "SKILLWATCH_TIMEZONE",
      ),
    )
    .addOption(
      embeddingsOption("url", "an OpenAI-compatible endpoint, which is sent descriptions and prompts"),
    )
    .addOption(embeddingsOption("model", "the model that makes the embeddings"))
    .addOption(embeddingsOption("key", "the endpoint's API key, if it needs one"))
    .option("--no-pages", "serve the API alone")
    .addOption(new Option("--dev", "reload pages as their source changes").hideHelp())
    .option("--json", "print the address as JSON");

export async function serveUntilStopped(options: ListenOptions, workspace: Workspace): Promise<void> {
  const { dataDir, simulated, prepare, cleanUp } = workspace;
  const stopped = new Promise<void>((stop) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop());
  });
  const { startServer } = await import("@/server/start");
  const pages = options.pages ? (options.dev ? "dev" : "built") : "none";

  try {
    const { url, close } = await startServer({
      ...options,
      dataDir,
      pages,
      simulated,
      timeZone: options.timezone,
    });
    try {
      const ready = await Promise.race([Promise.resolve(prepare?.(url)).then(() => true), stopped]);
      const data = simulated ? "simulated data, thrown away at exit" : `data in ${resolve(dataDir)}`;
      if (ready) console.log(options.json ? JSON.stringify({ url }) : `Skillwatch is at ${url} (${data})`);
      await stopped;
    } finally {
      await close();
    }
  } finally {
    cleanUp?.();
  }
  // Next keeps timers and file watchers that would hold the process open.
  process.exit(0);
}

export const serveCommand = addListenOptions(new Command("serve"))
  .description("Serve the dashboard and the API on one port")
  .addOption(dataOption())
  .action((options: ListenOptions & { data: string }) =>
    serveUntilStopped(options, { dataDir: options.data }),
  );
