import { z } from "zod";
import * as field from "../event-fields";
import { SCAN_LIMITS } from "../limits";
import { count, instant, listOf, paging } from "./common";
import { finding, SCOPES, SEVERITIES, scannedSkill, skillFlags } from "./scanned-skill";

export const CATALOG_LIMITS = {
  skillsPerRequest: 2_000,
  pathsPerScan: 100_000,
  sightingsPerRequest: 200,
} as const;

const text = z.string().nullable();
const paths = z.array(field.path).max(CATALOG_LIMITS.pathsPerScan);

export const scan = z.object({
  library: field.name.describe("The repository or machine that the folder belongs to"),
  root: z.string().max(4_096).default("").describe("The scanned folder within the library"),
  user: field.name.optional().describe("Whose machine it is; personal skills apply to them alone"),
  skills: z.array(scannedSkill).max(CATALOG_LIMITS.skillsPerRequest),
  present: paths
    .optional()
    .describe("On a scan's last request: every path found. Other skills under `root` are marked removed"),
  unreadable: paths
    .optional()
    .describe("Files and folders that could not be read; nothing in them is marked removed"),
});

export const scanReply = z.object({ added: count, changed: count, unchanged: count, removed: count });

/** What a collector knows of a skill that it met. A body goes only by a scan. */
export const sighting = z.object({
  name: field.name.describe("As events name it"),
  agent: field.name.optional(),
  project: field.name.optional(),
  user: field.name.optional(),
  scope: z.enum(SCOPES).default("unknown"),
  description: field.freeText(SCAN_LIMITS.descriptionLength).nullish(),
  version: field.name.nullish(),
  flags: skillFlags.partial().optional(),
  tokens: z.object({ listing: field.tokens, body: field.tokens }).partial().optional(),
});

export const sightings = z.object({ skills: z.array(sighting).max(CATALOG_LIMITS.sightingsPerRequest) });

export const sightingsReply = z.object({ accepted: count });

export const CATALOG_STATUSES = ["scanned", "seen", "removed"] as const;

export const catalogStatus = z
  .enum(CATALOG_STATUSES)
  .nullable()
  .describe("seen: only a collector's metadata. removed: gone from a rescan. null: known from traffic alone");

export const skillCopy = z.object({
  id: count,
  name: z.string(),
  library: text.describe("null for a copy that a collector met"),
  path: text,
  scope: z.enum(SCOPES),
  project: text,
  plugin: text,
  agents: z.array(z.string()),
  description: text,
  when_to_use: text,
  owners: z.array(z.string()),
  flags: skillFlags.partial(),
  version: text,
  tokens: z.object({ listing: count.nullable(), body: count.nullable(), resources: count.nullable() }),
  resources: scannedSkill.shape.resources,
  revision: count.nullable().describe("Its current text"),
  first_seen: instant,
  last_seen: instant,
  removed_at: instant.nullable(),
  shadowed: z.array(z.object({ agent: z.string(), by: count })).describe("Where another copy, by id, wins"),
});

export const revisionRow = z.object({
  id: count,
  copy: count,
  seen_at: instant.describe("When a scan first sent this text"),
  version: z.string().describe("Of the body, so an edit of the front matter alone keeps it"),
  previous: count.nullable().describe("The same copy's revision before it"),
  tokens: count,
});

const chainNode = z.object({
  id: z.string(),
  kind: z.enum(["skill", "reference", "script", "asset"]),
  label: z.string().describe("A skill's name, or a file's path within its skill"),
  parent: text.describe("The node that pulls it in; null for the skill itself"),
  depth: count,
  tokens: count.nullable(),
  state: z
    .enum(["counted", "not_counted", "repeat", "missing"])
    .describe("Scripts and assets do not enter the context; a repeat is counted where it first appears"),
});

export const catalogEntry = z.object({
  name: z.string(),
  status: catalogStatus,
  copies: z.array(skillCopy).describe("The one whose text and sizes count comes first"),
  revisions: z.array(revisionRow).describe("Newest first"),
  aliases: z.array(
    z.object({ name: z.string(), merged_by: text.describe("null: the catalog knows it as another name") }),
  ),
  same_text: z.array(z.string()).describe("Other skills that have had the same body: perhaps a rename"),
  needed_by: z.array(z.string()),
  chain: z.array(chainNode).describe("What it pulls in, depth first"),
  chain_tokens: count.nullable().describe("If every skill and reference in the chain is loaded"),
  shadowed_tasks: count.describe("Tasks of the period that loaded a copy that should lose"),
});

export const revisionText = revisionRow.extend({
  skill: z.string(),
  path: z.string(),
  text: z.string().describe("The whole file"),
  body_line: count,
});

export const diffQuery = z.object({
  from: z.coerce.number("must be a revision's id").int(),
  to: z.coerce.number("must be a revision's id").int(),
});

const diffLine = z.object({
  change: z.enum(["added", "removed", "same"]),
  old_line: count.nullable(),
  new_line: count.nullable(),
  text: z.string(),
});

export const revisionDiff = z.object({ added: count, removed: count, hunks: z.array(z.array(diffLine)) });

export const findingsQuery = paging.extend({
  skill: z.string().optional(),
  severity: z.enum(SEVERITIES).optional(),
});

export const findingRow = z.object({ skill: z.string(), library: z.string(), ...finding.shape });

export const findingList = listOf(findingRow);

export const merge = z.object({ into: field.name.describe("The name that the joint history has") });

export const mergeReply = z.object({ name: z.string(), counts_as: z.string() });

export const rulesQuery = z.object({
  session_id: z.string().optional(),
  q: z.string().max(500).optional().describe("Words to find, in any letter case"),
});

export const ruleSearch = z.object({
  items: z.array(
    z.object({
      skill: z.string(),
      version: text.describe("As the task reported it"),
      revision: count.nullable().describe("The text that was searched"),
      basis: z
        .enum(["same_version", "by_date", "other_version", "not_scanned"])
        .describe("by_date: the task named no version. other_version: its version was never scanned"),
      scanned_at: instant.nullable().describe("When that text was first scanned"),
      path: text,
      matches: z
        .array(
          z.object({
            line: count,
            text: z.string(),
            words: z.array(z.string()).describe("Those that matched"),
          }),
        )
        .describe("The best first: rare words, and lines that forbid, weigh most"),
      total: count,
    }),
  ),
});

export type Scan = z.output<typeof scan>;
export type ScanReply = z.output<typeof scanReply>;
export type Sighting = z.output<typeof sighting>;
export type CatalogStatus = (typeof CATALOG_STATUSES)[number];
export type SkillCopy = z.output<typeof skillCopy>;
export type RevisionRow = z.output<typeof revisionRow>;
export type ChainNode = z.output<typeof chainNode>;
export type CatalogEntry = z.output<typeof catalogEntry>;
export type RevisionText = z.output<typeof revisionText>;
export type DiffQuery = z.output<typeof diffQuery>;
export type RevisionDiff = z.output<typeof revisionDiff>;
export type FindingsQuery = z.output<typeof findingsQuery>;
export type FindingRow = z.output<typeof findingRow>;
export type MergeReply = z.output<typeof mergeReply>;
export type RuleSearch = z.output<typeof ruleSearch>;
