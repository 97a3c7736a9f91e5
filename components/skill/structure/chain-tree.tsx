import { Blocks, FileText, Image, type LucideIcon, SquareTerminal } from "lucide-react";
import type { ChainNode } from "@/core/api/catalog";
import { groupBy } from "@/core/collections";
import { InlineBar } from "../../charts/inline-bar";
import { Badge } from "../../ui/badge";
import { Estimate } from "../../ui/estimate";
import { SkillName } from "../../ui/skill-name";
import { Unknown } from "../../ui/unknown";

const ICONS: Record<ChainNode["kind"], LucideIcon> = {
  skill: Blocks,
  reference: FileText,
  script: SquareTerminal,
  asset: Image,
};

/** Deeper levels are not indented further, so that their names keep some room. */
const DEEPEST_INDENT = 6;

/** The line from a parent: down its children's side, with an elbow into each. */
const BRANCH =
  "relative pl-4 before:absolute before:top-0 before:left-0 before:h-4.5 before:w-3 before:rounded-bl-md before:border-line-strong before:border-b before:border-l after:absolute after:inset-y-0 after:left-0 after:border-line-strong not-last:after:border-l";

export function ChainTree({ chain }: { chain: ChainNode[] }) {
  const children = groupBy(chain, ({ parent }) => parent);
  const largest = chain.reduce(
    (most, { state, tokens }) => Math.max(most, state === "counted" ? (tokens ?? 0) : 0),
    1,
  );
  const level = (parent: ChainNode | null) => {
    const nodes = children.get(parent?.id ?? null);
    const indented = parent !== null && parent.depth < DEEPEST_INDENT;
    return (
      nodes && (
        <ul className={indented ? "ml-3" : undefined}>
          {nodes.map((node) => (
            <li key={node.id} className={indented ? BRANCH : undefined}>
              <Node node={node} largest={largest} />
              {level(node)}
            </li>
          ))}
        </ul>
      )
    );
  };
  return <div className="px-4 pb-3">{level(null)}</div>;
}

function Node({ node, largest }: { node: ChainNode; largest: number }) {
  const { kind, label, state, tokens } = node;
  const Icon = ICONS[kind];
  return (
    <div className="flex h-9 items-center gap-2">
      <span className="grid size-6 shrink-0 place-items-center rounded-md bg-wash text-muted">
        <Icon role="img" aria-label={kind} className="size-3.5" />
      </span>
      <div className="min-w-0 flex-1">
        {kind === "skill" && state !== "missing" ? (
          <SkillName name={label} />
        ) : (
          <p title={label} className="truncate font-mono text-xs">
            {label}
          </p>
        )}
      </div>
      {state === "missing" && <Badge tone="bad">Missing</Badge>}
      {state === "repeat" && <Unknown>counted once</Unknown>}
      {state === "not_counted" && <Unknown>{kind === "script" ? "run, not read" : "not counted"}</Unknown>}
      {state === "counted" && (
        <>
          <div className="w-40 max-sm:hidden">
            <InlineBar max={largest} value={tokens} />
          </div>
          <span className="min-w-14 text-right tabular-nums">
            <Estimate unit="tokens" value={tokens} />
          </span>
        </>
      )}
    </div>
  );
}
