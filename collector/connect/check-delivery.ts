import { counted } from "@/core/wording";
import type { Agent, Check } from "../agents/agent";
import { ageOf } from "../hook/files";
import { lettersOf } from "../hook/inbox";
import type { Profile } from "../hook/profile";
import { segmentsOf } from "../hook/spool";
import { lossOf, noted } from "../hook/status";

const MINUTE_MS = 60_000;
const WORTH_A_WARNING_MS = 7 * 24 * 60 * MINUTE_MS;
const SEND_NOW = 'Once the server answers, the next hook sends them; so does "skillwatch doctor --send".';

export function ago(time: number): string {
  const minutes = Math.floor((Date.now() - time) / MINUTE_MS);
  if (minutes < 1) return "less than a minute ago";
  if (minutes < 120) return `${counted(minutes, "minute")} ago`;
  const hours = Math.floor(minutes / 60);
  return `${hours < 48 ? counted(hours, "hour") : counted(Math.floor(hours / 24), "day")} ago`;
}

const ok = (name: string, message: string): Check => ({ name, status: "ok", message });
const warning = (name: string, message: string, fix: string): Check => ({
  name,
  status: "warning",
  message,
  fix,
});

/** An old mishap is still told, but no longer asks for anything. */
const mishap = (name: string, time: number, message: string, fix: string) =>
  Date.now() - time < WORTH_A_WARNING_MS ? warning(name, message, fix) : ok(name, message);

export function checkDelivery(profile: Profile, agents: readonly Agent[]): Check[] {
  const checks = [checkSpool(profile), checkLastSend(profile)];

  const letters = agents.flatMap(({ name }) => lettersOf({ profile, agent: name }));
  const stuck = letters.map(ageOf).filter((age) => Number.isFinite(age) && age > MINUTE_MS).length;
  if (stuck > 0) {
    const message = `${counted(stuck, "hook call")} got no further: the background process failed or was ended.`;
    checks.push(warning("worker", message, 'Run "skillwatch doctor --send".'));
  }

  const dropped = lossOf(profile, "dropped");
  if (dropped.time) {
    const message = `A full or damaged spool lost ${counted(dropped.events, "event")}, the last ${ago(dropped.time)}.`;
    checks.push(
      mishap("dropped", dropped.time, message, '"skillwatch import" recovers them from the session files.'),
    );
  }
  const [rejected, reason] = [lossOf(profile, "rejected"), noted(profile, "last-rejection")?.message];
  if (rejected.time) {
    const message = `The server rejected ${counted(rejected.events, "event")}, the last ${ago(rejected.time)}: ${reason}`;
    const fix =
      "Check this machine's clock, and that the server's release is not older than the collector's.";
    checks.push(mishap("rejected", rejected.time, message, fix));
  }

  const error = noted(profile, "last-error");
  const fix = `Check that ${profile.folder} can be written, and the session files read.`;
  checks.push(
    error
      ? mishap("last error", error.time, `${error.message}, ${ago(error.time)}.`, fix)
      : ok("last error", "None."),
  );
  return checks;
}

function checkSpool(profile: Profile): Check {
  const segments = segmentsOf(profile).filter(({ kind }) => kind !== "sightings");
  const [oldest] = segments;
  if (!oldest) return ok("spool", "Empty.");
  const events = segments.reduce((sum, { count }) => sum + count, 0);
  const kilobytes = Math.ceil(segments.reduce((sum, { bytes }) => sum + bytes, 0) / 1024);
  const message = `Holds ${counted(events, "event")} (${kilobytes} KB), the oldest from ${ago(oldest.time)}.`;
  return warning("spool", message, SEND_NOW);
}

function checkLastSend(profile: Profile): Check {
  const [sent, failed] = [noted(profile, "last-send"), noted(profile, "last-send-error")];
  if (failed && failed.time > (sent?.time ?? 0) && segmentsOf(profile).length > 0) {
    const success = sent ? `The last success was ${ago(sent.time)}.` : "None has succeeded yet.";
    // The rest of that message is advice for the command line.
    const cause = failed.message
      ?.replace(/(?:\. Start it|: give --key|\. Check --url).*/, "")
      .replace(/\.$/, "");
    return warning(
      "last send",
      `Failed ${ago(failed.time)}: ${cause}. ${success}`,
      "Check the server's address and key.",
    );
  }
  if (sent) return ok("last send", `Succeeded ${ago(sent.time)}.`);
  return warning(
    "last send",
    "Nothing has been sent yet.",
    "Start a new session of the agent, and finish a task.",
  );
}
