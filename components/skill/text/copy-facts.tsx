import type { SkillCopy } from "@/core/api/catalog";
import { Badge } from "../../ui/badge";
import { Fact, Facts } from "../../ui/facts";
import { SCOPE_LABELS } from "../../ui/labels";
import { Panel } from "../../ui/panel";
import { Instant } from "../../ui/time";
import { Unknown } from "../../ui/unknown";

export const scopeOf = ({ scope, project, plugin }: SkillCopy) =>
  [SCOPE_LABELS[scope], plugin ?? project].filter(Boolean).join(": ");

function flagsOf({ flags }: SkillCopy): string[] {
  const manualIn = flags.manual_only_in?.join(", ");
  return [
    flags.manual_only && (manualIn ? `Manual only in ${manualIn}` : "Manual only"),
    flags.user_invocable === false && "Not for typing",
    flags.fork && "Runs in its own thread",
    flags.hooks && "Has hooks",
  ].filter((flag) => typeof flag === "string");
}

export function CopyFacts({ copy }: { copy: SkillCopy }) {
  const { flags } = copy;
  const settings = Object.entries({
    "Only for files": flags.paths?.join(", "),
    "Allowed tools": flags.allowed_tools?.join(", "),
    "Disallowed tools": flags.disallowed_tools?.join(", "),
    Subagent: flags.agent,
    Model: flags.model,
  }).filter(([, value]) => value);
  return (
    <Panel title="Details" note="As last scanned">
      <Facts>
        <Fact label="Owner">{copy.owners.join(", ") || <Unknown>not stated</Unknown>}</Fact>
        <Fact label="Scope" term="scope">
          {scopeOf(copy)}
        </Fact>
        <Fact label="Library">{copy.library}</Fact>
        <Fact label="Path">
          <span className="font-mono text-xs">{copy.path}</span>
        </Fact>
        {copy.agents.length > 0 && <Fact label="Read by">{copy.agents.join(", ")}</Fact>}
        <Fact label="Flags">{flagsOf(copy).join(" · ") || <span className="text-muted">None</span>}</Fact>
        {settings.map(([label, value]) => (
          <Fact key={label} label={label}>
            <span className="font-mono text-xs">{value}</span>
          </Fact>
        ))}
        {flags.front_matter && flags.front_matter !== "read" && (
          <Fact label="Front matter">
            <Badge tone="bad">{flags.front_matter === "broken" ? "Broken" : "Missing"}</Badge>
          </Fact>
        )}
        <Fact label={copy.removed_at ? "Removed" : "Scanned"}>
          <Instant value={copy.removed_at ?? copy.last_seen} />
        </Fact>
      </Facts>
    </Panel>
  );
}
