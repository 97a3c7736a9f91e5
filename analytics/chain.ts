import { posix } from "node:path";
import type { ChainNode } from "@/core/api/catalog";
import type { Catalog, CopyDetails } from "@/core/catalog";
import type { Tables } from "@/db/store";

/** What loading a skill can pull in: its files, and the skills that it tells the agent to load. */
export function getChain({ catalog }: Tables, root: string): ChainNode[] {
  const { skills, names } = catalog.current();
  const nodes: ChainNode[] = [];
  const reached = new Set<string>();

  function add(node: Omit<ChainNode, "id" | "parent" | "depth">, parent?: ChainNode): ChainNode {
    const placed = {
      ...node,
      id: String(nodes.length),
      parent: parent?.id ?? null,
      depth: (parent?.depth ?? -1) + 1,
    };
    nodes.push(placed);
    return placed;
  }

  function addFiles(details: CopyDetails, from: string, parent: ChainNode, seen: Set<string>): void {
    const { references, resources } = details;
    const fresh = references.files.filter(
      (file) => file.from === from && !seen.has(file.path) && seen.add(file.path),
    );
    for (const { path, exists } of fresh) {
      const { kind = "reference", tokens = null } =
        resources.find((resource) => resource.path === path) ?? {};
      const state = !exists ? "missing" : kind === "reference" && tokens !== null ? "counted" : "not_counted";
      addFiles(details, path, add({ kind, label: path, tokens, state }, parent), seen);
    }
  }

  const waiting: [string, ChainNode?][] = [[root]];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [label, parent] = next;
    const skill = skills.get(label);
    const copy = skill && (skill.status !== "removed" || !parent) ? skill.current : undefined;
    const state = !copy ? "missing" : reached.has(label) ? "repeat" : "counted";
    const node = add({ kind: "skill", label, tokens: copy?.tokens.body ?? null, state }, parent);
    if (!copy || state !== "counted") continue;
    reached.add(label);
    addFiles(catalog.detailsOf(copy.id), posix.basename(copy.path), node, new Set());
    for (const child of copy.loads.toReversed()) waiting.push([names.resolve(child, false), node]);
  }
  return nodes;
}

/** For each skill, the present skills that tell the agent to load it. */
export function getDependents({ skills, names }: Catalog): Map<string, string[]> {
  const dependents = new Map<string, string[]>();
  for (const { name, copies } of skills.values()) {
    const needed = copies.flatMap((copy) => (copy.removedAt === null ? copy.loads : []));
    for (const other of new Set(needed.map((load) => names.resolve(load, false)))) {
      if (other !== name) dependents.set(other, [...(dependents.get(other) ?? []), name].sort());
    }
  }
  return dependents;
}
