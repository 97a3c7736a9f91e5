import type { CatalogStatus } from "./api/catalog";
import type { Finding, OnDisk, ScannedSkill, Scope, SkillFlags } from "./api/scanned-skill";
import { compareText, groupBy } from "./collections";
import { type Merge, resolveNames, type SkillNames } from "./skill-names";

/** What reports need of every copy. Kept small, because all of it is held in memory. */
export interface CopyFacts {
  kind: ScannedSkill["kind"];
  /** The front matter's name, by which some agents know it. */
  ownName: string;
  aliases: string[];
  description: string | null;
  /** Agents list it after the description. */
  whenToUse: string | null;
  scope: Scope;
  project: string | null;
  user: string | null;
  agents: string[];
  owners: string[];
  flags: Partial<SkillFlags>;
  version: string | null;
  tokens: { listing: number | null; body: number | null; resources: number | null };
  /** Skills that it tells the agent to load. */
  loads: string[];
  /** Errors and warnings. */
  findings: number;
}

/** What only a skill's own page needs. */
export interface CopyDetails extends Pick<ScannedSkill, "plugin" | "resources" | "references"> {
  findings: Finding[];
  /** Of its plugin. Older scans did not keep it. `since`: when a scan first found the version changed to this. */
  release?: { version: string | null; marketplace: string | null; since?: number };
  /** Its `base` starts where the copy's path does. */
  onDisk?: OnDisk;
}

/** The library of copies that collectors met. */
export const COLLECTORS = "";

export interface Copy extends CopyFacts {
  id: number;
  library: string;
  path: string;
  name: string;
  firstSeen: number;
  lastSeen: number;
  removedAt: number | null;
  revision: number | null;
}

export interface CatalogSkill {
  name: string;
  status: CatalogStatus;
  /** The copy whose text and sizes stand for the skill. */
  current: Copy;
  /** The current one first. */
  copies: Copy[];
}

export interface Catalog {
  /** By the name that reports use. */
  skills: ReadonlyMap<string, CatalogSkill>;
  names: SkillNames;
}

const STANDING: Record<CatalogStatus, number> = { scanned: 0, removed: 1, seen: 2 };

const statusOf = ({ library, removedAt }: Copy): CatalogStatus =>
  library === COLLECTORS ? "seen" : removedAt === null ? "scanned" : "removed";

/** A team's copy before one person's; then the latest edited. */
const compareCopies = (a: Copy, b: Copy): number =>
  STANDING[statusOf(a)] - STANDING[statusOf(b)] ||
  Number(a.scope === "personal") - Number(b.scope === "personal") ||
  Number(a.kind === "command") - Number(b.kind === "command") ||
  (b.revision ?? 0) - (a.revision ?? 0) ||
  b.lastSeen - a.lastSeen ||
  compareText(a.path, b.path);

export function buildCatalog(copies: Copy[], merges: Merge[]): Catalog {
  const names = resolveNames(
    copies.filter((copy) => copy.library !== COLLECTORS),
    merges,
  );
  const skills = new Map<string, CatalogSkill>();
  for (const [name, own] of groupBy(copies.toSorted(compareCopies), (copy) =>
    names.resolve(copy.name, true),
  )) {
    const current = own[0] as Copy;
    skills.set(name, { name, status: statusOf(current), current, copies: own });
  }
  return { skills, names };
}

/** The size that a scan measured. Collectors send sizes with their events instead. */
export function scannedSize(
  { skills }: Catalog,
  skill: string,
  part: "listing" | "body",
): number | undefined {
  const entry = skills.get(skill);
  return entry && entry.status !== "seen" ? (entry.current.tokens[part] ?? undefined) : undefined;
}

/** When the catalog held a copy that an agent would list, as instants. */
export const listedSpans = ({ copies }: CatalogSkill): [from: number, to: number | null][] =>
  copies
    .filter((copy) => copy.library !== COLLECTORS && !copy.flags.manual_only)
    .map((copy) => [copy.firstSeen, copy.removedAt]);
