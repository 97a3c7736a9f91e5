import { existsSync } from "node:fs";
import { posix } from "node:path";
import { z } from "zod";
import type { ScannedSkill } from "@/core/api/scanned-skill";
import { getOrCreate } from "@/core/collections";
import { causeOf, type ReportFault } from "./faults";
import { asText } from "./fields";
import { isWithin, upwardsFrom } from "./paths";
import { lineAt, readText } from "./read-text";

export interface Plugin {
  name: string;
  version: string | null;
  marketplace: string | null;
  root: string;
  /** Absolute paths of skill folders or of folders of them, and the same for commands. */
  skills: string[];
  commands: string[];
}

const text = z
  .string()
  .transform((value) => asText(value))
  .catch(null);
const paths = z.union([z.string().transform((path) => [path]), z.array(z.string())]).catch([]);
const manifest = z.object({ name: text, version: text, skills: paths, commands: paths });
const entry = manifest.extend({ source: z.string().nullable().catch(null) });
const marketplace = z.object({
  name: text,
  metadata: z.object({ pluginRoot: text }).catch({ pluginRoot: null }),
  plugins: z.array(entry.nullable().catch(null)).catch([]),
});

type Manifest = z.output<typeof manifest>;

const CACHED = /\/plugins\/cache\/([^/]+)\/([^/]+)\/([^/]+)$/;
const under = (root: string, path: string) => posix.join(root, path).replace(/(?<=.)\/$/, "");

/** Finds the plugins that a file belongs to, also by manifests above the scanned folder. */
export function createPluginFinder(report: ReportFault) {
  const manifests = new Map<string, Manifest | null>();
  const defined = new Map<string, Plugin[]>();

  function readJson<Schema extends z.ZodType>(file: string, schema: Schema): z.output<Schema> | null {
    if (!existsSync(file)) return null;
    let source = "";
    try {
      source = readText(file).text;
      return schema.parse(JSON.parse(source));
    } catch (error) {
      const line = lineAt(source, Number(/at position (\d+)/.exec(causeOf(error))?.[1] ?? 0));
      const message = "It cannot be read as a JSON object, so its plugins do not load.";
      report(file, { rule: "invalid-manifest", line, message });
      return null;
    }
  }

  const manifestAt = (root: string) =>
    getOrCreate(manifests, root, () => readJson(`${root}/.claude-plugin/plugin.json`, manifest));

  /** `shared`: several plugins have this root, and each has only what it lists. */
  function describe(root: string, listed: Partial<Manifest>, market: string | null, shared = false): Plugin {
    const own = manifestAt(root);
    const locate = (key: "skills" | "commands", defaults: string[]) => {
      const named = [...(own?.[key] ?? []), ...(listed[key] ?? [])];
      return [...named, ...(shared && named.length > 0 ? [] : defaults)].map((path) => under(root, path));
    };
    return {
      name: own?.name ?? listed.name ?? posix.basename(root),
      // As in Claude Code, the plugin's own manifest wins over the marketplace's entry.
      version: own?.version ?? listed.version ?? null,
      marketplace: market,
      root,
      skills: locate("skills", ["skills", "SKILL.md"]),
      commands: locate("commands", ["commands"]),
    };
  }

  function definedAt(folder: string): Plugin[] {
    const market = readJson(`${folder}/.claude-plugin/marketplace.json`, marketplace);
    const entries = market?.plugins.flatMap((it) => (it?.source ? [{ ...it, source: it.source }] : [])) ?? [];
    const [, cachedFrom = null, name, version] = CACHED.exec(folder) ?? [];
    if (name) {
      const listed = entries.find((it) => it.name === name);
      return [describe(folder, { ...listed, name, version }, cachedFrom, listed !== undefined)];
    }
    const listed = entries.map((it) => {
      const base = it.source.startsWith(".") ? "" : (market?.metadata.pluginRoot ?? "");
      const root = under(folder, posix.join(base, it.source));
      return describe(root, it, market?.name ?? null, root === folder);
    });
    return manifestAt(folder) ? [...listed, describe(folder, {}, null)] : listed;
  }

  return function pluginsOf(file: string, kind: ScannedSkill["kind"]): Plugin[] {
    const above = upwardsFrom(posix.dirname(file));
    // An installed copy can carry its marketplace's manifest, which defines its siblings too.
    const cached = above.find((folder) => CACHED.test(folder));
    const holds = ({ skills, commands }: Plugin) =>
      kind === "command"
        ? commands.some((path) => isWithin(path, file))
        : skills.some((path) => path === file || path === above[0] || path === above[1]);
    return (cached ? [cached] : above)
      .flatMap((folder) => getOrCreate(defined, folder, () => definedAt(folder)).filter(holds))
      .sort((a, b) => Number(a.marketplace === null) - Number(b.marketplace === null));
  };
}
