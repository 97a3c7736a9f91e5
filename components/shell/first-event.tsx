import clsx from "clsx";
import { useCli, useNeedsKey } from "../data/session";
import { useWorkspace } from "../data/workspace";
import { useLinks } from "../filters/use-links";
import { cliCommand, curlCommand, scanCommand } from "../sources/commands";
import { KeyStep } from "../sources/key-step";
import { CommandStep } from "../ui/command";
import { Link, MoreLink } from "../ui/link";
import { Notice } from "../ui/notice";
import { Pulse } from "../ui/pulse";
import { Instant } from "../ui/time";

const FINE_PRINT = "text-muted [&>code]:text-ink [&>code]:text-xs";

export function FirstEvent() {
  const { has_events, has_catalog, last_rejection } = useWorkspace();
  const links = useLinks();
  const needsKey = useNeedsKey();
  const cli = useCli();
  return (
    <div className="mx-auto grid w-full max-w-3xl grid-cols-1 gap-4 lg:mt-4">
      {has_catalog && (
        <Notice action={<MoreLink href={links.page("/skills")}>See the skills</MoreLink>}>
          <strong>Your skills are in the catalog.</strong> How they are used shows once an agent reports.
        </Notice>
      )}
      <section aria-label="Getting started" className="card divide-y">
        <div className="p-5 sm:p-6">
          <h2 className="flex items-center gap-3 font-semibold text-lg tracking-tight">
            <Pulse />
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
        <div className="grid grid-cols-1 gap-6 p-5 sm:p-6">
          {needsKey && (
            <p className={FINE_PRINT}>
              In a checkout, write <code>npm run skillwatch --</code> for <code>skillwatch</code>.
            </p>
          )}
          <KeyStep />
          <CommandStep
            title="Connect your agents"
            note={
              <>
                Finds Claude Code, Codex, Gemini CLI and OpenCode on this machine.{" "}
                <Link href={links.page("/sources")} className="drill">
                  More ways to connect
                </Link>
              </>
            }
          >
            {cliCommand(cli, "connect")}
          </CommandStep>
          <CommandStep title="Import their history" note="Reads their session files, and leaves prompts out.">
            {cliCommand(cli, "import")}
          </CommandStep>
          {!has_catalog && (
            <CommandStep
              title="Scan your skills"
              note="Adds each skill’s text, size and findings. Run it in a project, or name any folder that holds skills."
            >
              {scanCommand(cli)}
            </CommandStep>
          )}
          <CommandStep
            title="Or send an event from anything"
            note="One request is enough to see a skill here."
          >
            {curlCommand(needsKey)}
          </CommandStep>
        </div>
        <p className={clsx("px-5 py-4 sm:px-6", FINE_PRINT)}>
          Just looking? <code className="user-text">{cli} demo --port 0</code> simulates a team.
        </p>
      </section>
    </div>
  );
}
