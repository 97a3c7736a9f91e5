import clsx from "clsx";
import { Download } from "lucide-react";
import type { Changes } from "@/core/api/weekly-review";
import { groupBy } from "@/core/collections";
import { apiUrl } from "../data/client";
import { Badge } from "../ui/badge";
import { buttonStyle } from "../ui/button";
import { Command } from "../ui/command";
import { Panel } from "../ui/panel";
import { SkillName, SkillTags } from "../ui/skill-name";
import { Instant } from "../ui/time";
import { PROPOSALS } from "./labels";

const MOST_LINES = 400;
const ROW = "grid grid-cols-1 gap-2 border-t p-4";

const toneOf = (line: string) =>
  /^(?:\+(?!\+\+ )|rename to )/.test(line)
    ? "bg-good-wash"
    : /^(?:-(?!-- )|rename from )/.test(line)
      ? "bg-bad-wash"
      : !line.startsWith(" ") && "text-muted";

function PatchText({ text, place }: { text: string; place: string }) {
  const lines = text.trimEnd().split(/\r?\n/);
  return (
    <section
      aria-label={`The patch for ${place}`}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard
      tabIndex={0}
      className="max-h-80 overflow-y-auto rounded-lg border bg-canvas py-1.5 font-mono text-xs leading-5"
    >
      {lines.slice(0, MOST_LINES).map((line, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: lines repeat, and never move
        <div key={index} className={clsx("user-text px-3", toneOf(line))}>
          {line}
        </div>
      ))}
      {lines.length > MOST_LINES && <div className="px-3 text-muted">The download has the rest.</div>}
    </section>
  );
}

interface AgentStepsProps {
  title: string;
  note: string;
  what: string;
  steps: Changes["snippets"];
}

function AgentSteps({ title, note, what, steps }: AgentStepsProps) {
  if (steps.length === 0) return null;
  return (
    <Panel title={title} note={note}>
      {steps.map(({ agent, skills, instruction, text }) => (
        <div key={`${agent} ${instruction} ${text}`} className={ROW}>
          <h3 className="font-medium font-mono">{agent}</h3>
          <SkillTags names={skills} />
          <p className="wrap-anywhere text-muted">{instruction}</p>
          <Command name={`the ${what} for ${agent}`}>{text}</Command>
        </div>
      ))}
    </Panel>
  );
}

export const isEmpty = (changes: Changes): boolean =>
  Object.values(changes).every((list) => list.length === 0);

export function ChangesView({ changes, restoring }: { changes: Changes; restoring?: string }) {
  const { patches, snippets, releases, notes, todos } = changes;
  return (
    <div className="grid grid-cols-1 gap-4">
      {notes.length > 0 && (
        <Panel title={patches.length + snippets.length > 0 ? "Before you apply" : "Notes"}>
          {[...groupBy(notes, ({ text }) => text)].map(([text, alike]) => (
            <div key={text} className="grid grid-cols-1 gap-1.5 border-t px-4 py-3">
              <SkillTags names={alike.map(({ skill }) => skill)} />
              <p className="wrap-anywhere max-w-3xl text-muted">{text}</p>
            </div>
          ))}
        </Panel>
      )}
      {patches.length > 0 && (
        <Panel title="Patches" note="Skillwatch never edits your files">
          {patches.map(({ place, file_name, skills, scanned_at, text }) => (
            <div key={place} className={ROW}>
              <div className="flex flex-wrap items-center justify-between gap-2">
                <h3 className="wrap-anywhere min-w-0 font-medium font-mono">{place}</h3>
                <a
                  href={apiUrl("/review/patch", { place, skill: restoring, restore: restoring && true })}
                  download
                  aria-label={`Download the patch for ${place}`}
                  className={buttonStyle("primary")}
                >
                  <Download aria-hidden />
                  Download the patch
                </a>
              </div>
              <SkillTags names={skills} />
              <PatchText text={text} place={place} />
              <p className="text-muted">
                It fits the files as scanned on <Instant value={scanned_at} />. Apply it in that folder’s
                root, and scan again once it is merged.
              </p>
              <Command name={`the command for ${place}`}>{`git apply ~/Downloads/${file_name}`}</Command>
            </div>
          ))}
        </Panel>
      )}
      <AgentSteps
        title="Getting it to the agents"
        note="Agents keep their own copy of a plugin"
        what="commands"
        steps={releases}
      />
      <AgentSteps title="Settings" note="Where no patch reaches an agent" what="setting" steps={snippets} />
      {todos.length > 0 && (
        <Panel title="To do" note="These need a person’s words">
          {todos.map(({ skill, proposal, owner, evidence, steps }) => (
            <div key={skill} className={ROW}>
              <div className="flex flex-wrap items-center gap-2">
                <SkillName name={skill} wrap />
                <Badge tone={PROPOSALS[proposal].tone}>{PROPOSALS[proposal].label}</Badge>
                {owner && <span className="wrap-anywhere text-muted text-xs sm:ml-auto">Owner: {owner}</span>}
              </div>
              <p className="wrap-anywhere max-w-3xl text-muted">{evidence}</p>
              <ul className="wrap-anywhere grid max-w-3xl list-disc gap-1 pl-5 marker:text-muted">
                {steps.map((step) => (
                  <li key={step}>{step}</li>
                ))}
              </ul>
            </div>
          ))}
        </Panel>
      )}
    </div>
  );
}
