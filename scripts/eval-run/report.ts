import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { CliResult } from "@/e2e/support/cli";
import type { Verdict } from "@/evals/runner/gate";

export const ONCE = ["cases.json", "--repeats", "1", "--json"];

export function outcomeOf({ code, stdout, stderr }: CliResult) {
  const verdict = JSON.parse(stdout) as Verdict;
  if (!verdict.run) throw new Error(stderr);
  const attempts = verdict.run.results.flatMap((result) => result.attempts);
  return { ...verdict, code, stderr, attempts, first: attempts[0] };
}

export function filesNamed(pattern: RegExp, folder: string): string[] {
  try {
    const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
    return names.filter((name) => pattern.test(name)).sort();
  } catch (error) {
    // A running agent makes and removes lock folders.
    const { code, path } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" && path !== folder) return filesNamed(pattern, folder);
    throw error;
  }
}

/** Stands for the team's collector of real use, which must hear nothing. */
export async function startSink() {
  const heard: string[] = [];
  const server = createServer((request, response) => {
    heard.push(request.url ?? "");
    response.end("{}");
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, heard };
}
