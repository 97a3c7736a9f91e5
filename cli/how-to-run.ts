import { ownCommand } from "@/server/own-command";

/** Advice names `skillwatch`, which a checkout does not put on the PATH. */
export function withHowToRun(advice: string): string {
  const command = ownCommand(process.argv[1]);
  const isNeeded = command !== "skillwatch" && /["`]skillwatch /.test(advice);
  return isNeeded ? `${advice}\nFor "skillwatch", write: ${command}` : advice;
}
