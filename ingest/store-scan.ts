import { posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Scan, ScanReply, Sighting } from "@/core/api/catalog";
import type { ScannedSkill } from "@/core/api/scanned-skill";
import { COLLECTORS, type CopyDetails, type CopyFacts } from "@/core/catalog";
import { DAY_MS } from "@/core/days";
import type { Store, Tables } from "@/db/store";
import { changeCatalog } from "./follow-catalog";

export const storeScan = (store: Store, scan: Scan, now: number): Promise<ScanReply> =>
  changeCatalog(store, (tables) => {
    const reply = { added: 0, changed: 0, unchanged: 0, removed: 0 };
    for (const skill of scan.skills) reply[storeSkill(tables, scan, skill, now)] += 1;
    reply.removed = removeMissing(tables, scan, now);
    tables.catalog.changed();
    return reply;
  });

const within = (root: string, path: string) => posix.join(root, path);

const isInside = (folder: string, path: string) =>
  folder === "." || path === folder || path.startsWith(`${folder.replace(/\/$/, "")}/`);

function storeSkill({ catalog }: Tables, { library, root, user }: Scan, skill: ScannedSkill, now: number) {
  const path = within(root, skill.path);
  const known = catalog.copyAt(library, path, skill.invocation);
  const before = known && skill.plugin ? catalog.detailsOf(known.id).release : undefined;
  const copy = catalog.saveCopy({
    ...(known ?? { library, path, name: skill.invocation, firstSeen: now }),
    lastSeen: now,
    removedAt: null,
    facts: factsOf(skill, user),
    details: { ...detailsOf(skill, root), release: releaseOf(skill, before, now) },
  });
  const previous = known?.revision ?? null;
  if (catalog.revisionOf(previous)?.text === skill.text)
    return known?.removedAt === null ? "unchanged" : "added";
  const { version, text, body_line: bodyLine, tokens } = skill;
  catalog.addRevision({ copy, previous, seenAt: now, version, text, bodyLine, tokens: tokens.body });
  return known ? "changed" : "added";
}

function factsOf(skill: ScannedSkill, user: string | undefined): CopyFacts {
  const { kind, aliases, description, scope, project, agents, owners, flags, version, tokens } = skill;
  const loads = skill.references.skills.filter((reference) => reference.kind === "loads");
  return {
    ...{ kind, aliases, description, scope, project, agents, owners, flags, version, tokens },
    ownName: skill.name,
    whenToUse: skill.when_to_use,
    user: scope === "personal" ? (user ?? null) : null,
    loads: [...new Set(loads.map((reference) => reference.name))],
    findings: skill.findings.filter(({ severity }) => severity !== "info").length,
  };
}

function releaseOf(skill: ScannedSkill, before: CopyDetails["release"], now: number): CopyDetails["release"] {
  const { plugin, plugin_version: version, marketplace } = skill;
  if (!plugin) return undefined;
  return { version, marketplace, since: before && before.version !== version ? now : before?.since };
}

const detailsOf = (
  { plugin, resources, references, findings, on_disk }: ScannedSkill,
  root: string,
): CopyDetails => ({
  onDisk: on_disk && { ...on_disk, base: within(root, on_disk.base) },
  plugin,
  resources,
  references,
  findings: findings.map(({ file, related, ...finding }) => ({
    ...finding,
    file: within(root, file),
    related: related && { ...related, file: within(root, related.file) },
  })),
});

/** Gone are the copies that the scan did not find, and those whose file now holds a skill of another name. */
function removeMissing(
  { catalog }: Tables,
  { library, root, skills, present, unreadable = [] }: Scan,
  now: number,
): number {
  const nameAt = new Map(skills.map((skill) => [within(root, skill.path), skill.invocation]));
  const found = present && new Set(present.map((path) => within(root, path)));
  const isMissing = (path: string) =>
    found &&
    !found.has(path) &&
    isInside(within(root, "."), path) &&
    !unreadable.some((place) => isInside(within(root, place), path));
  const gone = catalog
    .placesIn(library)
    .filter(
      ({ path, name, removedAt }) =>
        removedAt === null && (isMissing(path) || (nameAt.get(path) ?? name) !== name),
    );
  catalog.markRemoved(
    gone.map((copy) => copy.id),
    now,
  );
  return gone.length;
}

const NO_DETAILS: CopyDetails = {
  plugin: null,
  resources: [],
  references: { skills: [], files: [] },
  findings: [],
};

/** Metadata changes no name and no size, so no figure has to follow it. */
export const storeSightings = (store: Store, sightings: Sighting[], now: number): Promise<void> =>
  store.write(({ catalog }) => {
    for (const {
      name,
      agent,
      scope,
      description = null,
      version = null,
      flags = {},
      tokens,
      ...where
    } of sightings) {
      const project = scope === "project" ? (where.project ?? null) : null;
      const user = scope === "personal" ? (where.user ?? null) : null;
      const path = JSON.stringify([agent, scope, project, user]);
      const facts: CopyFacts = {
        ...{ kind: "skill", ownName: name, whenToUse: null, aliases: [], owners: [], loads: [], findings: 0 },
        ...{ description, scope, project, user, flags, version, agents: agent ? [agent] : [] },
        tokens: { listing: tokens?.listing ?? null, body: tokens?.body ?? null, resources: null },
      };
      const known = catalog.copyAt(COLLECTORS, path, name);
      // Every change makes each connection read the catalog again, and collectors mostly repeat themselves.
      if (known && now - known.lastSeen < DAY_MS && isDeepStrictEqual(known.facts, facts)) continue;
      catalog.saveCopy({
        ...(known ?? { library: COLLECTORS, path, name, firstSeen: now }),
        lastSeen: now,
        facts,
        details: NO_DETAILS,
      });
      catalog.changed();
    }
  });
