import type { CatalogEntry, SkillCopy } from "@/core/api/catalog";
import type { Term } from "../../ui/definitions";
import { Estimate } from "../../ui/estimate";
import { plural } from "../../ui/format-numbers";
import { Panel } from "../../ui/panel";
import { SkillTags } from "../../ui/skill-name";
import { Stat, Stats } from "../../ui/stat";
import { ChainTree } from "./chain-tree";
import { RivalsPanel } from "./rivals-panel";

export function StructureTab({ entry, copy }: { entry: CatalogEntry; copy: SkillCopy }) {
  const { tokens, resources, flags } = copy;
  const layers: [label: string, term: Term, tokens: number | null, paid: string][] = [
    [
      "Listing entry",
      "layers",
      tokens.listing,
      flags.manual_only ? "where it is listed" : "in every model call",
    ],
    ["Body", "layers", tokens.body, "once it is loaded"],
    ["Resources", "layers", tokens.resources, `in ${plural(resources.length, "file")}`],
    ["Whole chain", "chain", entry.chain_tokens, "if all of it is read"],
  ];
  return (
    <>
      <section aria-label="Size in tokens" className="card overflow-hidden *:-mb-px">
        <Stats className="md:grid-cols-4">
          {layers.map(([label, term, value, paid]) => (
            <Stat
              key={label}
              label={label}
              term={term}
              value={<Estimate unit="tokens" value={value} />}
              detail={`tokens, ${paid}`}
            />
          ))}
        </Stats>
      </section>
      <Panel
        title="What it pulls in"
        term="chain"
        note={entry.chain.length === 1 && "Nothing but its own body"}
      >
        <ChainTree chain={entry.chain} />
        {entry.needed_by.length > 0 && (
          <div className="flex items-baseline gap-3 border-t px-4 py-3">
            <span className="shrink-0 text-muted">Pulled in by</span>
            <SkillTags names={entry.needed_by} />
          </div>
        )}
      </Panel>
      <RivalsPanel skill={entry.name} />
    </>
  );
}
