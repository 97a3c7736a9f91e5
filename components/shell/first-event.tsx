import { useWorkspace } from "../data/workspace";
import { Command } from "../ui/command";
import { Instant } from "../ui/time";

const DEFAULT_ORIGIN = /^http:\/\/(localhost|127\.0\.0\.1):4747$/;
const EVENT = JSON.stringify({ type: "skill.loaded", skill: "pdf-forms", latency_ms: 42 });

export function FirstEvent() {
  const { has_events, last_rejection } = useWorkspace();
  const { origin } = location;
  const url = DEFAULT_ORIGIN.test(origin) ? "" : ` --url ${origin}`;
  return (
    <section aria-label="Getting started" className="card mx-auto w-full max-w-3xl divide-y lg:mt-10">
      <div className="p-5 sm:p-6">
        <h2 className="flex items-center gap-3 font-semibold text-lg tracking-tight">
          <span
            aria-hidden
            className="size-2 shrink-0 rounded-full bg-accent ring-4 ring-accent-wash motion-safe:animate-pulse"
          />
          {has_events ? "Waiting for the first task" : "Waiting for the first event"}
        </h2>
        <p className="mt-1 text-muted">
          {has_events && "Events have arrived, but none belongs to a task yet. "}
          This page fills in by itself as soon as one arrives.
        </p>
        {last_rejection && (
          <div role="alert" className="mt-4 rounded-lg bg-bad-wash px-3 py-2.5">
            <p className="font-medium text-bad">
              An event was rejected on <Instant value={last_rejection.time} />
            </p>
            <p className="user-text mt-1 font-mono text-xs leading-5">{last_rejection.message}</p>
          </div>
        )}
      </div>
      <div className="grid gap-2 p-5 sm:p-6">
        <h3 className="font-semibold text-base">Import your Claude Code history</h3>
        <p className="-mt-1 mb-1 text-muted">
          Reads the transcripts on this machine. Prompts stay out unless you add{" "}
          <code className="whitespace-nowrap text-xs">--prompts</code>.
        </p>
        <Command name="the import command">{`skillwatch import${url}`}</Command>
        <p className="mt-1 text-muted">Or, from a checkout:</p>
        <Command name="the import command for a checkout">{`npm run skillwatch -- import${url}`}</Command>
      </div>
      <div className="grid gap-2 p-5 sm:p-6">
        <h3 className="font-semibold text-base">Or send an event from any agent</h3>
        <p className="-mt-1 mb-1 text-muted">One request is enough to see a skill here.</p>
        <Command name="the curl command">{`curl ${origin}/api/v1/events -d '${EVENT}'`}</Command>
      </div>
      <p className="px-5 py-4 text-muted sm:px-6">
        Just looking? <code className="text-ink text-xs">skillwatch demo</code>, or{" "}
        <code className="text-ink text-xs">npm run demo</code> from a checkout, serves a simulated team.
      </p>
    </section>
  );
}
